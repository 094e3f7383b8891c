"use strict";
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// A heading sorts its column best first, then the other way, then restores the page's own order.
const collator = new Intl.Collator(undefined, { numeric: true });
for (const table of all("table")) {
  const body = table.tBodies[0];
  const rows = [...body.rows];
  for (const button of all("thead button", table)) {
    const head = button.parentElement;
    const cell = (row) => row.cells[head.cellIndex];
    const blank = (row) => cell(row).textContent === "";
    const compare = (a, b) =>
      cell(a).dataset.order - cell(b).dataset.order || collator.compare(cell(a).textContent, cell(b).textContent);
    const cycle = head.matches(".name, .text") ? ["ascending", "descending"] : ["descending", "ascending"];
    button.addEventListener("click", () => {
      const way = cycle[cycle.indexOf(head.getAttribute("aria-sort")) + 1];
      for (const other of all("[aria-sort]", table)) other.removeAttribute("aria-sort");
      if (!way) return body.replaceChildren(...rows);
      head.setAttribute("aria-sort", way);
      const sign = way === "ascending" ? 1 : -1;
      const entries = rows.filter((row) => !row.matches(".group"));
      body.replaceChildren(...entries.sort((a, b) => blank(a) - blank(b) || sign * compare(a, b)));
    });
  }
}

// A long table shows its first rows, and those of whoever is followed, until it is unfolded.
for (const table of all("table").filter((table) => table.rows.length > 30)) {
  const button = Object.assign(document.createElement("button"), { className: "unfold" });
  const toggle = () => {
    button.textContent = table.classList.toggle("folded") ? `Show all ${table.rows.length - 1} rows` : "Show fewer";
  };
  button.addEventListener("click", toggle);
  table.parentElement.after(button);
  toggle();
}

// Choosing a team or player lights up its rows and lines, and opens its panel.
const chooser = document.getElementById("chooser");
const keyed = all("[data-key]");
function choose(key) {
  chooser.value = key;
  for (const item of keyed) item.classList.toggle("chosen", item.dataset.key.split(" ").includes(key));
  for (const panel of all("[data-only]")) panel.hidden = panel.dataset.only !== key;
  for (const line of all(".trace.chosen")) line.parentElement.append(line);
}
chooser.addEventListener("change", () => {
  choose(chooser.value);
  document.querySelector("[data-only]:not([hidden])")?.closest("section").scrollIntoView();
});
document.addEventListener("click", ({ target }) => {
  const key = target.closest("td.name, .trace, .buttons button")?.closest("[data-key]")?.dataset.key;
  if (key !== undefined) choose(key === chooser.value ? "" : key);
});
choose(chooser.value);

document.getElementById("look").addEventListener("click", () => {
  const root = document.documentElement;
  const dark = root.dataset.look ? root.dataset.look === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.look = dark ? "light" : "dark";
});
