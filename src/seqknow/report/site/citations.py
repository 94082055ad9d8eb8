"""APA citations and a reference list, from references that are already written in APA style."""

import re
import unicodedata
from collections.abc import Mapping

from seqknow.errors import InputError, suggestion

CITATION = re.compile(r"\{cite:([pt])\}`([^`]+)`")
SURNAME = re.compile(r"(?:& )?([^\s,&][^,]*), (?:[ -]?\w\.)+")


def cite(markdown: str, references: Mapping[str, str]) -> str:
    """Write out each {cite:p}`key, key` and {cite:t}`key`, and list at the end the works that were cited."""
    cited: set[str] = set()

    def citation(match: re.Match[str]) -> str:
        keys = [key.strip() for key in match[2].split(",")]
        for key in keys:
            if key not in references:
                raise InputError(f"{key!r} is not in references.yaml. {suggestion(key, references)}")
        cited.update(keys)
        if match[1] == "t":
            return "; ".join(_link(key, "{} ({})", references[key], "and") for key in keys)
        ordered = sorted(keys, key=lambda key: _alphabetical(references[key]))
        return "(" + "; ".join(_link(key, "{}, {}", references[key], "&") for key in ordered) + ")"

    markdown = CITATION.sub(citation, markdown)
    entries = [
        f'<div class="reference" id="ref-{key}">\n\n{references[key]}\n\n</div>'
        for key in sorted(cited, key=lambda key: _alphabetical(references[key]))
    ]
    return "\n\n".join([markdown, "## References", *entries]) if cited else markdown


def _alphabetical(reference: str) -> str:
    """Without accents, so that Éltető stands among the E's."""
    letters = unicodedata.normalize("NFKD", reference.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _link(key: str, form: str, reference: str, conjunction: str) -> str:
    parts = re.match(r"(.+?) \((\d{4}[a-z]?)\)", reference)
    if not parts:
        raise InputError(f"The reference {key!r} must begin as 'Surname, A. B. (1999)' does.")
    names = SURNAME.findall(parts[1]) or [parts[1].removesuffix(".")]
    authors = f"{names[0]} et al." if len(names) > 2 else f" {conjunction} ".join(names)
    return f'<a class="citation" href="#ref-{key}">{form.format(authors, parts[2])}</a>'
