// The search box and the menus of a long table. The address holds their state, as in
// ledger.html?rows.verdict=differs&rows.search=block#rows, so that it survives Back and reload, and can be shared.

function searchBox(rows) {
  const control = Object.assign(document.createElement("input"), { type: "search", placeholder: "Search this table" });
  control.ariaLabel = control.placeholder;
  const texts = rows.map((row) => [row.id, ...[...row.cells].map((cell) => cell.textContent)].join(" ").toLowerCase());
  const keeps = (place) => control.value.toLowerCase().split(/\s+/).every((word) => texts[place].includes(word));
  return { name: "search", control, keeps };
}

function menu(heading, rows) {
  const control = document.createElement("select");
  control.ariaLabel = heading.textContent;
  const values = rows.map((row) => row.cells[heading.cellIndex].textContent || "—");
  control.append(new Option(`${heading.textContent}: all`, ""));
  for (const value of [...new Set(values)].sort()) control.append(new Option(`${heading.textContent}: ${value}`, value));
  const keeps = (place) => !control.value || control.value === values[place];
  return { name: heading.dataset.filter, control, keeps };
}

function addFilters(table) {
  const anchor = table.closest("figure").id;
  const rows = [...table.tBodies[0].rows];
  const menus = [...table.querySelectorAll("th[data-filter]")].map((heading) => menu(heading, rows));
  const filters = [searchBox(rows), ...menus];
  const count = document.createElement("output");

  function showRows() {
    rows.forEach((row, place) => (row.hidden = !filters.every(({ keeps }) => keeps(place))));
    count.value = `${rows.filter((row) => !row.hidden).length} of ${rows.length} rows`;
  }

  function writeAddress(hash) {
    const address = new URL(location);
    for (const { name, control } of filters) {
      if (control.value) address.searchParams.set(`${anchor}.${name}`, control.value);
      else address.searchParams.delete(`${anchor}.${name}`);
    }
    address.hash = hash;
    history.replaceState(null, "", address);
  }

  function readAddress() {
    const parameters = new URLSearchParams(location.search);
    for (const { name, control } of filters) control.value = parameters.get(`${anchor}.${name}`) ?? "";
    for (const { control } of menus) control.selectedIndex = Math.max(control.selectedIndex, 0); // an unknown value
    showRows();

    // A link to a row counts for more than a filter that would hide it.
    const linked = rows.find((row) => row.id && `#${encodeURI(row.id)}` === location.hash);
    if (linked?.hidden) {
      for (const { control } of filters) control.value = "";
      showRows();
      writeAddress(location.hash);
      linked.scrollIntoView();
    }
  }

  const bar = Object.assign(document.createElement("div"), { className: "filters" });
  for (const { control } of filters) control.autocomplete = "off"; // or the browser restores a state of its own
  bar.append(...filters.map(({ control }) => control), count);
  bar.addEventListener("input", () => {
    showRows();
    writeAddress(anchor);
  });
  table.parentElement.before(bar);
  addEventListener("popstate", readAddress);
  readAddress();
}

document.addEventListener("DOMContentLoaded", () => document.querySelectorAll("table.filterable").forEach(addFilters));
