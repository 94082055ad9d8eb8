// The page reads without this script. It adds the filters of long tables, and opens the code behind a figure.

function addFilters(table) {
  const rows = [...table.tBodies[0].rows];
  const words = rows.map((row) => [row.id, ...[...row.cells].map((cell) => cell.textContent)].join(" ").toLowerCase());
  const search = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search this table" });
  search.ariaLabel = search.placeholder;
  const count = document.createElement("output");

  const menus = [...table.querySelectorAll("th[data-filter]")].map((heading) => {
    const values = rows.map((row) => row.cells[heading.cellIndex].textContent);
    const select = document.createElement("select");
    select.ariaLabel = heading.textContent;
    select.append(new Option(`${heading.textContent}: all`), ...[...new Set(values)].sort().map((v) => new Option(v, v)));
    return { select, values };
  });

  function filter() {
    const wanted = search.value.toLowerCase().split(/\s+/);
    rows.forEach((row, place) => {
      const chosen = menus.every(({ select, values }) => !select.selectedIndex || select.value === values[place]);
      row.hidden = !(chosen && wanted.every((word) => words[place].includes(word)));
    });
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  }

  const bar = Object.assign(document.createElement("div"), { className: "filters" });
  bar.append(search, ...menus.map(({ select }) => select), count);
  bar.addEventListener("input", filter);
  table.parentElement.before(bar);
  filter();
}

function toggleCode(event) {
  const code = document.getElementById(event.currentTarget.hash.slice(1));
  event.preventDefault();
  code.open = !code.open;
  if (code.open) code.scrollIntoView({ block: "nearest" });
}

document.addEventListener("DOMContentLoaded", () => {
  document.querySelectorAll("table.filterable").forEach(addFilters);
  document.querySelectorAll("a.to-code").forEach((link) => link.addEventListener("click", toggleCode));
});
