"""What the report says is left out, and the notes on the config that it keeps in a fold."""

from collections.abc import Mapping

from seqknow.analysis.left_out_reasons import by_reason
from seqknow.analysis.show import score_title, title_of
from seqknow.report.labels import advice_in
from seqknow.report.markup import text
from seqknow.report.page import Page
from seqknow.report.phrases import with_code

# How a stage begins the name of an analysis that it left out, and the section of the config that lists it.
SECTIONS = {"The curve ": "curves", "The ANOVA ": "anovas", "The mixed model ": "mixed_models", "The score ": "scores"}
NOT_ASKED_FOR = "The config has no "


def left_out_in_words(page: Page) -> str:
    """A Markdown list of the analyses that the config asks for and the data do not allow. It may be empty."""
    # The table of `check` has every analysis that there is, whether it was asked for or not.
    tables = [page.load(name) for name in _tables(page, "_left_out") if not name.endswith("_check_left_out")]
    reasons: dict[str, list[str]] = {}
    for reason, analyses in by_reason(tables).items():
        if not reason.startswith(NOT_ASKED_FOR):
            words = page.labels.message(reason) or "The data do not allow it."
            reasons.setdefault(text(words), []).extend(_titled(analysis, page) for analysis in analyses)
    return _listed(reasons)


def notes_on_the_config(page: Page) -> str:
    """A Markdown list of all that is left out, and of whatever else a stage said about a setting."""
    reasons = by_reason(page.load(name) for name in _tables(page, "_left_out"))
    notes = list(page.load("remarks")["remark"])
    for name in _tables(page, "_notes"):
        notes += list(page.load(name).get("note", []))
    lines = [f"- {with_code(note)}" for note in dict.fromkeys(notes) if advice_in(note)]
    return "\n".join([*lines, _listed({with_code(reason): analyses for reason, analyses in reasons.items()})]).strip()


def _tables(page: Page, ending: str) -> list[str]:
    return [name for name in page.names if name.endswith(ending)]


def _titled(analysis: str, page: Page) -> str:
    """An analysis under its title, in place of its name in the config."""
    for opening, key in SECTIONS.items():
        name = analysis.removeprefix(opening)
        if analysis.startswith(opening) and name in page.settings[key]:
            section = page.settings[key]
            title = score_title(name, section) if key == "scores" else title_of(name, section, page.labels)
            return f"{opening}“{title}”"
    return analysis


def _listed(reasons: Mapping[str, list[str]]) -> str:
    """Where one reason, in Markdown, rules out several analyses, they are listed under it."""
    lines = []
    for reason, analyses in reasons.items():
        if len(analyses) == 1:
            lines.append(f"- **{text(analyses[0])}.** {reason}")
        else:
            lines.append(f"- {reason} That leaves out:")
            lines += [f"  - **{text(analysis)}**" for analysis in analyses]
    return "\n".join(lines)
