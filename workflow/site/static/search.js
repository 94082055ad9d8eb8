// The search page. It looks through PASSAGES, which seqknow.report.site.search writes, and so needs no server.

const MOST_RESULTS = 100;
const EXCERPT = { before: 70, after: 170 }; // characters around the first match

// A term matches the beginning of a word, but a number only the whole of one. "Figure 5" is a single term.
function patternOf(term) {
  const singular = term.replace(/(?<=\p{L}{3})s$/iu, "");
  const literal = singular.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replaceAll("'", "['’]");
  const start = /^[a-z\d]/i.test(term) ? "(?<![\\p{L}\\d])" : "";
  const end = /\d$/.test(term) ? "(?![.,]?\\d)" : "";
  return start + literal + end;
}

// A heading or a caption that begins with the query comes first, then passages with the query as a phrase.
function find(query, patterns) {
  const terms = patterns.map((pattern) => new RegExp(pattern, "iu"));
  const phrase = new RegExp(patternOf(query), "iu");
  const rank = ({ text, is_title }) => {
    const place = text.search(phrase);
    if (place < 0) return 2;
    return place === 0 && is_title ? 0 : 1;
  };
  const found = PASSAGES.filter(({ text }) => terms.every((term) => term.test(text)));
  return found.sort((one, other) => rank(one) - rank(other));
}

function excerpt(text, anyTerm) {
  const first = text.search(anyTerm);
  const start = first > EXCERPT.before ? text.lastIndexOf(" ", first - EXCERPT.before) + 1 : 0;
  const end = first + EXCERPT.after;
  const shown = (start > 0 ? "… " : "") + text.slice(start, end) + (end < text.length ? " …" : "");
  const paragraph = document.createElement("p");
  shown.split(anyTerm).forEach((piece, place) => {
    const isMatch = place % 2 === 1;
    paragraph.append(isMatch ? Object.assign(document.createElement("mark"), { textContent: piece }) : piece);
  });
  return paragraph;
}

function summary(count, query) {
  if (count === 0) return `No passage has “${query}”. The source code is not searched.`;
  if (count === 1) return `One passage has “${query}”.`;
  const cut = count > MOST_RESULTS ? ` These are the first ${MOST_RESULTS}.` : "";
  return `${count} passages have “${query}”.${cut}`;
}

document.addEventListener("DOMContentLoaded", () => {
  const query = (new URLSearchParams(location.search).get("q") ?? "").trim().replace(/\s+/g, " ");
  document.querySelectorAll("input[name=q]").forEach((input) => (input.value = query));
  const terms = query.match(/(?:figure|table) S?\d+|[^\s"“”]+/gi);
  if (!terms) return;

  const patterns = terms.map(patternOf);
  const found = find(query, patterns);
  const anyTerm = new RegExp(`(${patterns.join("|")})`, "iu");
  document.getElementById("search-summary").textContent = summary(found.length, query);
  for (const { address, place, text } of found.slice(0, MOST_RESULTS)) {
    const item = document.createElement("li");
    item.append(Object.assign(document.createElement("a"), { href: address, textContent: place }), excerpt(text, anyTerm));
    document.getElementById("search-results").append(item);
  }
});
