// A phone keeps a result until the app has answered for it, and can send it again safely.
"use strict";

const KEPT = "unsent";
const NOT_SAVED = "Not saved: the app can't be reached. The result is kept here. Send it again when the network is back.";
const whose = (form) => `${form.getAttribute("action")} ${form.elements.pairing?.value ?? ""}`;
const unsent = () => JSON.parse(localStorage.getItem(KEPT) ?? "{}");
const keep = (form, fields) => localStorage.setItem(KEPT, JSON.stringify({ ...unsent(), [whose(form)]: fields }));

function bringBack() {
  const form = document.querySelector("form.kept");
  const fields = form && unsent()[whose(form)];
  if (!fields) return;
  for (const [name, value] of fields) {
    if (name !== "token" && form.elements[name]) form.elements[name].value = value;
  }
  tell(form, "Not saved yet, as far as this phone knows. Send it again: it can go in only once.");
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches(".kept")) return;
  event.preventDefault();
  if (form.dataset.sending) return;
  const body = new URLSearchParams(new FormData(form, event.submitter));
  const buttons = event.submitter?.parentNode ?? form;
  form.dataset.sending = "yes";
  keep(form, [...body]);
  try {
    const answer = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(20000) });
    const main = new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("main");
    if (answer.ok || answer.status === 422) {
      keep(form, undefined);
      if (answer.redirected) history.replaceState(null, "", answer.url);
      document.querySelector("main").replaceWith(main);
      document.querySelector(".refusal, .receipt")?.scrollIntoView({ block: "center" });
    } else {
      const said = main.querySelector("p").firstChild.textContent;
      tell(buttons, said.startsWith("Not saved") ? said : `Not saved. ${said}`);
    }
  } catch {
    tell(buttons, NOT_SAVED);
  }
  delete form.dataset.sending;
});
bringBack();
