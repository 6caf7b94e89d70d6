// A phone keeps each result, just as it was sent, until the app has answered for it.
"use strict";

const unsent = () => JSON.parse(localStorage.getItem("unsent") ?? "{}");
const keep = (id, result) => localStorage.setItem("unsent", JSON.stringify({ ...unsent(), [id]: result }));
const element = (kind, facts, ...inside) => {
  const made = Object.assign(document.createElement(kind), facts);
  made.append(...inside);
  return made;
};
let isSending = false;

function showUnsent() {
  for (const old of document.querySelectorAll(".waiting")) old.remove();
  for (const [id, result] of Object.entries(unsent())) {
    const forget = () => (keep(id, undefined), showUnsent());
    document.querySelector("main").prepend(element("div", { className: "notice waiting", role: "alert" },
      element("p", {}, element("b", {}, "Not saved. "), `${result.words}. ${result.why}`),
      element("p", { className: "actions" },
        element("button", { onclick: () => send(id, result) }, "Try again"),
        element("button", { className: "minor", onclick: forget }, "Forget it"))));
  }
}

async function send(id, result) {
  if (isSending) return;
  isSending = true;
  keep(id, { ...result, why: "The app couldn't be reached. It is kept here, and safe to try again." });
  try {
    const body = new URLSearchParams(result.fields);
    const answer = await fetch(result.action, { method: "POST", body, signal: AbortSignal.timeout(20000) });
    const main = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main");
    if (answer.ok || answer.status === 422) {
      keep(id, undefined);
      if (answer.redirected) history.replaceState(null, "", answer.url);
      document.querySelector("main").replaceWith(main);
    } else {
      keep(id, { ...result, why: main.querySelector("p").firstChild.textContent });
    }
  } catch {
    // It is kept, and shown next.
  }
  isSending = false;
  showUnsent();
  document.querySelector(".refusal, .waiting, .receipt")?.scrollIntoView({ block: "center" });
}

function inWords(form) {
  const players = [...form.querySelectorAll("select")].map((each) => each.selectedOptions[0].textContent);
  const tapped = form.querySelector("[name=result]:checked")?.parentNode.textContent.trim();
  const scores = [form.elements.score1.value, form.elements.score2.value].filter(Boolean).join("-");
  return `${players.join(" v ") || document.querySelector("h1").textContent}: ${[tapped, scores].filter(Boolean).join(", ")}`;
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.matches(".kept")) return;
  event.preventDefault();
  const fields = [...new FormData(form, event.submitter)];
  send(JSON.stringify([form.action, fields]), { action: form.action, fields, words: inWords(form) });
});
showUnsent();
