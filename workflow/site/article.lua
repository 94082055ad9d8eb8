-- A pandoc filter: an element with one of these classes goes to the Typst function of that name in article.typ.

local styled = {
  "notice", "admonition", "admonition-title", "figure", "figcaption", "plain-table", "wide-table", "turned-table",
  "table-note", "reference", "footnote", "equation", "label", "simulated", "published", "worked", "confirmed",
}

local function wrap(element, raw)
  for _, class in ipairs(styled) do
    if element.classes:includes(class) then
      element.content:insert(1, raw("typst", "#as-" .. class .. "["))
      element.content:insert(raw("typst", "];"))
      break
    end
  end
  return element.content
end

function Div(div)
  if div.classes:includes("formula") then -- the equation's number is the next argument
    div.content:insert(pandoc.RawBlock("typst", "]["))
  end
  return wrap(div, pandoc.RawBlock)
end

function Span(span)
  return wrap(span, pandoc.RawInline)
end

-- Typst would read a cell that begins with "1." or "-" as a list.
function Plain(plain)
  plain.content:insert(1, pandoc.RawInline("typst", "#none;"))
  return plain
end

-- It would also make a dash of "--" and an ellipsis of "...", which in a label must stay as typed.
function Str(word)
  if word.text:find("%-[%-?]") or word.text:find("%.%.%.") then
    return pandoc.RawInline("typst", '#"' .. word.text:gsub('[\\"]', "\\%0") .. '";')
  end
end

function Table(table)
  table.classes:insert("typst:no-figure")
  return table
end
