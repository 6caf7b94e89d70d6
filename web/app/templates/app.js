// The officer's pages: names that complete, dropped files, and forms that outlive a stopped app.
"use strict";

function completeNames(input) {
  const names = all("#names option").map((option) => option.value);
  const list = Object.assign(document.createElement("ul"), { id: `${input.id}-names`, role: "listbox", hidden: true });
  let at = -1;
  const show = (found, chosen) => {
    at = chosen;
    list.replaceChildren(...found.map((name, n) =>
      Object.assign(document.createElement("li"), { id: `${list.id}-${n}`, role: "option", textContent: name, ariaSelected: String(n === at) })));
    list.hidden = !found.length;
    input.ariaExpanded = String(!list.hidden);
    if (at < 0) input.removeAttribute("aria-activedescendant");
    else input.setAttribute("aria-activedescendant", `${list.id}-${at}`);
  };
  const shown = () => [...list.children].map((item) => item.textContent);
  list.ariaLabel = "Members";
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  show([], -1);
  input.addEventListener("input", () => {
    const typed = wordsOf(input.value);
    const isExact = (name) => wordsOf(name).join(" ") === typed.join(" ");
    const begins = (name) => typed.every((part) => wordsOf(name).some((word) => word.startsWith(part)));
    const found = typed.length ? [...new Set([...names.filter(isExact), ...names.filter(begins)])] : [];
    // Tab takes only a sole match, and "Sam Clark", typed in full, never turns into Sam Clarke.
    const isPlain = found.length === 1 && (typed.length === 1 || typed.at(-1).length < 3);
    show(found.slice(0, 8), isPlain ? 0 : -1);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && !list.hidden) {
      event.preventDefault();
      show(shown(), (Math.max(at, -1 + (step < 0)) + step + list.children.length) % list.children.length);
    } else if (["Tab", "Enter", "Escape"].includes(event.key)) {
      if (at >= 0 && event.key !== "Escape") input.value = shown()[at];
      if (at >= 0 && event.key === "Enter") event.preventDefault();
      show([], -1);
    }
  });
  input.addEventListener("blur", () => show([], -1));
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    if (event.target.role !== "option") return;
    input.value = event.target.textContent;
    show([], -1);
  });
}
all("input[role=combobox]").forEach(completeNames);

// A form is sent only once the app is known to be there, so what was typed is never left behind.
let isSending = false;
document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (form.method !== "post" || form.dataset.ready) return;
  event.preventDefault();
  if (isSending) return;
  isSending = true;
  try {
    const answer = await fetch("/token");
    if (!answer.ok) throw new Error(answer.statusText);
    form.elements.token.value = await answer.text();
    tell(form, "");
    if (form.matches(".board")) sessionStorage.removeItem(draftOf(form.elements.result));
    form.dataset.ready = "yes";
    form.requestSubmit(event.submitter);
    delete form.dataset.ready;
  } catch {
    tell(form, "Not saved: the app has stopped. Start it again, come back to this tab, and press the button again.");
  }
  isSending = false;
});

// Saving one board reloads the page, and what was typed for the others comes back.
const draftOf = (input) => `${input.form.getAttribute("action")} ${input.form.elements.pairing.value}`;
for (const input of all(".board [name=result]")) input.value ||= sessionStorage.getItem(draftOf(input)) ?? "";
document.addEventListener("input", ({ target }) => {
  if (target.matches(".board [name=result]")) sessionStorage.setItem(draftOf(target), target.value);
});

for (const zone of all(".dropzone")) {
  const input = zone.querySelector("input");
  document.addEventListener("dragover", (event) => (event.preventDefault(), zone.classList.add("over")));
  document.addEventListener("dragleave", () => zone.classList.remove("over"));
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    zone.classList.remove("over");
    input.files = event.dataTransfer.files;
    input.form.requestSubmit();
  });
}

document.addEventListener("click", (event) => {
  if (!event.target.dataset.print) return;
  document.body.dataset.printing = event.target.dataset.print;
  print();
});
addEventListener("afterprint", () => delete document.body.dataset.printing);

for (const time of all("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString("en-GB", { dateStyle: "long", timeStyle: "short" });
}
const refused = document.querySelector("[aria-invalid]") ?? document.querySelector(".refusal");
if (refused) {
  for (const other of all("[autofocus]")) other.removeAttribute("autofocus");
  refused.closest("details")?.setAttribute("open", "");
  refused.focus();
}
