"""What a report calls columns and levels, and the order in which it shows the levels."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from seqknow.report.conditions import condition_in_words, value_in_words
from seqknow.symbols import label

# The columns that seqknow makes itself, where their names are not already words.
USUAL = {
    "subject": "participant",
    "triplet": "triplet type",
    "asrt_trial": "trial type",
    "run_trial": "place in the run",
    "running_block": "block",
    "running_epoch": "epoch",
}
ABBREVIATIONS = {"rt": "RT", "rts": "RTs", "id": "ID", "rsi": "RSI", "srt": "SRT", "asrt": "ASRT"}
ALSO_KEPT_AS_MAPPED = ("subject", "session", "block", "group")
_BETWEEN_WORDS = re.compile(r"[_\s]+|(?<=\w)\.(?=[^\W\d])|(?<=[a-z])(?=[A-Z][a-z])")
_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_NAMED = re.compile(rf"(?<!\w)(?P<column>{_QUOTED})(?: (?:= )?(?P<level>{_QUOTED}))?(?!\w)")
_SENTENCE = re.compile(rf"(?:`[^`]*`|(?<!\w)(?:{_QUOTED})(?!\w)|.)+?(?:[.?](?=\s)|$)", re.DOTALL)


class Labels:
    """The words for a study's columns and levels, from the sections of its config. A page has them as `page.labels`.

    Every method gives plain text, which then goes through `text` or `figure_text` like all that a user wrote.

    >>> labels = Labels({"labels": {"grp": {"label": "training", "levels": {"b": "Blocked", "a": "Mixed"}}}})
    >>> labels.column("grp"), labels.heading("grp"), labels.level("grp", "a"), labels.column("key_resp.rt")
    ('training', 'Training', 'Mixed', 'key resp RT')
    >>> labels.cell(["grp", "block"], ["b", 3]), labels.term(["grp", "block"])
    ('Blocked, block 3', 'training × block')
    >>> labels.order("grp", ["a", "b"])
    ['b', 'a']
    >>> labels.condition("grp == 'a' and block >= 3")
    'training was Mixed and block was at least 3'
    >>> labels.message("Nobody had 'grp' = 'a' with 'block' = '9'. Set `where`.")
    'Nobody had training Mixed with block 9.'
    """

    def __init__(self, settings: Mapping[str, Any] | None = None) -> None:
        settings = settings or {}
        self._given = dict(settings.get("labels") or {})
        # A file's column that is mapped to `group` is in the trials under both names, and one entry labels both.
        mapped = (settings.get("data") or {}).get("columns") or {}
        for ours in ALSO_KEPT_AS_MAPPED:
            if len(mapped.get(ours) or ()) == 1:
                names = [ours, *mapped[ours]]
                entries = [self._given[name] for name in names if name in self._given]
                if len(entries) == 1:
                    self._given |= dict.fromkeys(names, entries[0])

    def column(self, name: str) -> str:
        """A column within a sentence."""
        return self._given.get(name, {}).get("label") or USUAL.get(name) or in_words(name)

    def heading(self, name: str) -> str:
        """A column at the head of a table or a legend, or on an axis."""
        return capitalised(self.column(name))

    def term(self, factors: Iterable[str]) -> str:
        """A main effect or an interaction."""
        return " × ".join(map(self.column, factors))

    def level(self, column: str, level: object) -> str:
        """One of a column's levels. Without a label it stays as the data have it, but for true and false."""
        spelled = label(level)
        return self._levels(column).get(spelled) or {"True": "yes", "False": "no"}.get(spelled, spelled)

    def cell(self, columns: Sequence[str], levels: Iterable[object]) -> str:
        """A level of each column, as in a legend. One that says nothing alone, such as a number, names its column."""
        parts = []
        for column, level in zip(columns, levels, strict=True):
            words = self.level(column, level)
            if words.lstrip("-").replace(".", "").isdigit():
                words = f"{self.column(column)} {words}"
            elif words in ("yes", "no"):
                words = f"{self.column(column)}: {words}"
            parts.append(words)
        return ", ".join(parts) or "All"

    def order(self, column: str, levels: Iterable[Any]) -> list[Any]:
        """The distinct `levels` in the config's order. Those that it does not list keep their places."""
        found = {label(level): level for level in levels}
        listed = self._levels(column)
        in_turn = iter([found[spelled] for spelled in listed if spelled in found])
        return [next(in_turn) if spelled in listed else level for spelled, level in found.items()]

    def ordered(self, table: pd.DataFrame, columns: Sequence[str] | Mapping[str, str]) -> pd.DataFrame:
        """The table's rows in the order of the levels of `columns`, of which the first changes most slowly.

        Where the table has a factor under another name, `columns` is a mapping from each factor to that name.
        """
        held_in = columns if isinstance(columns, Mapping) else dict(zip(columns, columns, strict=True))
        if table.empty or not any(self._levels(factor) for factor in held_in):
            return table
        places = pd.DataFrame(index=range(len(table)))
        for factor, name in held_in.items():
            spelled = [label(level) for level in table[name]]
            places[factor] = pd.Index(self.order(factor, spelled)).get_indexer(pd.Index(spelled))
        return table.iloc[places.sort_values(list(held_in), kind="stable").index]

    def condition(self, expression: str) -> str:
        """A `where` expression as a clause that can follow "the trials where"."""
        return condition_in_words(expression, self)

    def value(self, expression: str) -> str:
        """Any expression, as a thing that can be named in a sentence."""
        return value_in_words(expression, self)

    def message(self, note: str) -> str:
        """A stage's note, without the sentences in which backticks mark a setting. `advice_in` gives those.

        A name in quotes, as `!r` writes it, is a column. A second one after it, as from `cell_name`, is a level.
        """
        kept = [sentence for sentence in _sentences(note) if not _names_a_setting(sentence)]
        return _NAMED.sub(self._relabelled, " ".join(kept))

    def _relabelled(self, quoted: re.Match[str]) -> str:
        column = _unquoted(quoted["column"])
        if quoted["level"]:
            return f"{self.column(column)} {self.level(column, _unquoted(quoted['level']))}"
        return self.column(column)

    def _levels(self, column: str) -> Mapping[str, str]:
        return self._given.get(column, {}).get("levels") or {}


def in_words(name: str) -> str:
    """A name from a file or a config, as nearly like words as it can be made.

    >>> in_words("PD_instruction"), in_words("tripletType"), in_words("log_rt")
    ('PD instruction', 'triplet type', 'log RT')
    """
    words: list[str] = []
    for word in _BETWEEN_WORDS.split(name):
        is_humped = words and word.istitle() and f" {word}" not in name
        words.append(ABBREVIATIONS.get(word, word.lower() if is_humped else word))
    return " ".join(filter(None, words)) or name


def capitalised(words: str) -> str:
    """With a capital first letter, unless the first word has capitals of its own, as fMRI has."""
    first_word = words.partition(" ")[0]
    return words[0].upper() + words[1:] if first_word.islower() else words


def advice_in(note: str) -> str:
    """The sentences of a stage's note that `Labels.message` leaves out, because they name a setting."""
    return " ".join(sentence for sentence in _sentences(note) if _names_a_setting(sentence))


def without_quotes(note: str) -> str:
    """A stage's whole note for whoever wrote the config, with its columns and levels as the data have them."""
    return _NAMED.sub(lambda quoted: " ".join(_unquoted(name) for name in quoted.groups() if name), note)


def _names_a_setting(sentence: str) -> bool:
    return "`" in _NAMED.sub("", sentence)


def _unquoted(quoted: str) -> str:
    return re.sub(r"\\(.)", r"\1", quoted[1:-1])


def _sentences(note: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE.findall(note)]
