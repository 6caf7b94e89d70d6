// Sorting and search. Every page is whole without them.
"use strict";

const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

function sortBy(table, heading) {
  const isText = heading.classList.contains("text");
  const was = heading.getAttribute("aria-sort");
  const ascending = was ? was === "descending" : isText || heading.cellIndex === 0;
  const value = (row) => {
    const text = row.cells[heading.cellIndex].textContent;
    const number = text.replace("−", "-").match(/-?\d+/);
    return isText ? plain(text) : number ? Number(number[0]) : -Number.MAX_SAFE_INTEGER;
  };
  const keyed = [...table.tBodies[0].rows].map((row) => [value(row), row]);
  keyed.sort(([a], [b]) => (isText ? a.localeCompare(b) : a - b) * (ascending ? 1 : -1));
  for (const [, row] of keyed) table.tBodies[0].append(row);
  for (const other of table.querySelectorAll("th")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", ascending ? "ascending" : "descending");
}

for (const heading of document.querySelectorAll("table[data-sort] th")) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  button.addEventListener("click", () => sortBy(heading.closest("table"), heading));
  heading.append(button);
}

const search = document.querySelector("input[type=search]");
if (search) {
  search.hidden = false;
  search.addEventListener("input", () => {
    const wanted = plain(search.value);
    for (const row of document.querySelectorAll("table[data-search] tbody tr:not(.heading)")) {
      row.hidden = ![...row.querySelectorAll("a")].some((a) => plain(a.textContent).includes(wanted));
    }
  });
}
