// The look of a PDF. Typst ships these fonts, and turns to the system's for characters that they lack.

#set document(date: none)
#set page(paper: "a4", margin: (x: 2.4cm, y: 2.5cm), numbering: "1")
#set text(font: ("Libertinus Serif", "New Computer Modern Math", "DejaVu Sans Mono"), size: 11pt, lang: "en")
#set par(justify: true, leading: 0.62em, spacing: 0.95em)
#set smartquote(enabled: false)
#show link: set text(fill: rgb("#00598c"))
#show heading: set par(justify: false)
#show heading: set block(above: 1.6em, below: 0.8em)
#show heading.where(level: 1): set text(size: 20pt)
#show heading.where(level: 2): set text(size: 13.5pt)
#show heading.where(level: 3): set text(size: 11.5pt)
#show heading.where(level: 4): set text(style: "italic")

#set table(stroke: none, inset: (x: 0.55em, y: 0.36em))
#set table.hline(stroke: 0.4pt)
#show table: set par(justify: false)
#show table: set text(number-width: "tabular")
#show table: it => block(stroke: (y: 0.8pt), inset: (y: 0.15em), it)

#let horizontalrule = line(length: 100%, stroke: 0.4pt)
#let divider() = horizontalrule
#let warm = rgb("#b45200")
#let aside(colour, body) = block(
  width: 100%, inset: 0.9em, fill: colour.lighten(94%), stroke: (left: 2pt + colour), text(size: 9.5pt, body),
)
#let as-notice(body) = aside(warm, body)
#let as-admonition(body) = aside(rgb("#00598c"), body)
#let as-worked(body) = {
  show raw: set text(size: 7.5pt)
  set par(justify: false)
  aside(rgb("#00598c"), body)
}
#let as-confirmed = emph
#let as-admonition-title = strong
#let as-label = strong
#let as-simulated(body) = text(fill: warm, body)
#let as-published(body) = text(fill: rgb("#6b5200"), body)
#let as-figcaption(body) = block(width: 100%, sticky: true, align(left, text(size: 9.5pt, body)))
#let as-table-note(body) = block(width: 100%, align(left, text(size: 8.5pt, body)))
#let as-footnote(body) = text(size: 9pt, body)
#let as-reference(body) = {
  set par(justify: false, hanging-indent: 2em)
  text(size: 10pt, body)
}
#let as-equation(formula, number) = grid(columns: (1fr, auto), align: horizon, formula, number)
#let as-figure(body) = block(width: 100%, breakable: false, above: 1.6em, below: 1.6em, align(center, body))

// A table that fits on half a page is kept whole.
#let exhibit(size, body) = layout(room => {
  let whole = text(size: size, align(center, body))
  block(width: 100%, breakable: measure(whole, width: room.width).height > 12cm, inset: (y: 0.6em), whole)
})
#let as-plain-table(body) = exhibit(9.5pt, body)
#let as-wide-table(body) = exhibit(7.5pt, body)
#let as-turned-table(body) = page(flipped: true, margin: 1.8cm, exhibit(7.5pt, body))

