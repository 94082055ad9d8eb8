// What is too wide for the page is first set more tightly. If that is not enough, a table's rows are stacked, and a
// figure or an equation scrolls sideways above a note that says so.

const LEGIBLE_SCALE = 0.8; // of a figure's full size, which keeps its labels about 10 px high

function overflows(box) {
  return box.scrollWidth > box.clientWidth + 1;
}

// A stacked row has no headings above it, so each cell gets a copy of its own.
function labelCells(table) {
  if (!table.tHead || table.querySelector(".cell-label")) return;
  const headingRows = [...table.tHead.rows].map((row) => [...row.cells].flatMap((cell) => Array(cell.colSpan).fill(cell)));
  for (const cell of table.querySelectorAll("tbody td")) {
    const label = Object.assign(document.createElement("span"), { className: "cell-label" });
    for (const heading of headingRows.map((row) => row[cell.cellIndex]).filter((heading) => heading?.textContent)) {
      if (label.hasChildNodes()) label.append(": ");
      label.append(...heading.cloneNode(true).childNodes);
    }
    cell.classList.toggle("empty", !cell.hasChildNodes());
    cell.prepend(label);
  }
}

function fitTable(box) {
  box.classList.remove("tight", "wrapped", "stacked");
  if (overflows(box)) box.classList.add("tight");
  if (overflows(box)) box.classList.add("wrapped");
  if (overflows(box)) {
    labelCells(box.querySelector("table"));
    box.classList.remove("tight", "wrapped");
    box.classList.add("stacked");
  }
}

function fitFigureOrEquation({ box, note }) {
  box.classList.remove("tight");
  if (overflows(box)) box.classList.add("tight");
  note.hidden = !overflows(box);
  box.tabIndex = note.hidden ? -1 : 0; // so that the arrow keys can scroll it
}

function sidewaysNote() {
  const words = "Scroll sideways for the rest →";
  return Object.assign(document.createElement("div"), { className: "sideways", textContent: words });
}

function scrollingFigure(image) {
  const box = Object.assign(document.createElement("div"), { className: "scroll" });
  const note = sidewaysNote();
  const whole = Object.assign(document.createElement("a"), { href: image.src, textContent: "Open it whole" });
  note.append(whole);
  image.style.minWidth = `${LEGIBLE_SCALE * image.getAttribute("width")}px`;
  image.replaceWith(box, note);
  box.append(image);
  return { box, note };
}

function scrollingEquation(box) {
  const note = sidewaysNote();
  box.parentElement.after(note);
  return { box, note };
}

document.addEventListener("DOMContentLoaded", () => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const tables = all("article table").map((table) => table.parentElement);
  const others = [...all(".exhibit > img").map(scrollingFigure), ...all(".formula").map(scrollingEquation)];

  function fitAll() {
    tables.forEach(fitTable);
    others.forEach(fitFigureOrEquation);
  }

  // A phone's window changes its height as the reader scrolls, and that needs no new fit.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) fitAll();
    width = innerWidth;
  });
  document.addEventListener("input", () => tables.forEach(fitTable)); // a filter may bring back a wider row
  document.fonts.addEventListener("loadingdone", fitAll);
  fitAll();
});
