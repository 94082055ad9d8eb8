"""A table's settings as they are worked out, with their reasons and the open questions, and their text in YAML."""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import yaml

from seqknow.trials.settings import OUR_NAMES, SOURCES_OF_CORRECT, UNANSWERED

MOST_OPTIONS = 12


@dataclass(frozen=True)
class Confirmed:
    value: Any
    reason: str = ""


@dataclass(frozen=True)
class Question:
    text: str
    options: Sequence[str]  # a line for each
    guess: Any  # the likeliest answer. It serves to work out the rest, and is never written as the answer


Entry = Confirmed | Question | dict[str, Any]  # a dictionary holds further entries


@dataclass
class Draft:
    entries: dict[str, Entry] = field(default_factory=dict)
    columns: dict[str, Confirmed | Question] = field(default_factory=dict)

    def map(self, role: str, names: Sequence[str], reason: str = "by its name") -> None:
        self.columns[role] = Confirmed(names[0] if len(names) == 1 else list(names), reason)

    def names(self, role: str) -> list[str]:
        """The role's columns: those that are confirmed, or else the likeliest one."""
        value = _value(self.columns[role], guessing=True) if role in self.columns else None
        return [value] if isinstance(value, str) else value or []

    def is_asked(self, role: str) -> bool:
        return isinstance(self.columns.get(role), Question)

    def is_confirmed(self, role: str) -> bool:
        return bool(self.names(role)) and not self.is_asked(role)

    def unclaimed(self, names: Sequence[str]) -> list[str]:
        claimed = {name for role in self.columns if self.is_confirmed(role) for name in self.names(role)}
        return [name for name in names if name not in claimed]

    def section(self) -> dict[str, Entry]:
        """All the entries, in the order in which a config shows them."""
        columns = {role: self.columns[role] for role in OUR_NAMES + SOURCES_OF_CORRECT if role in self.columns}
        files = {"files": self.entries["files"]}
        return files | ({"columns": columns} if columns else {}) | self.entries


def _value(entry: Entry, guessing: bool) -> Any:
    if isinstance(entry, dict):
        return settings_of(entry, guessing)
    if isinstance(entry, Question):
        return entry.guess if guessing else UNANSWERED
    return entry.value


def settings_of(section: dict[str, Entry], guessing: bool = False) -> dict[str, Any]:
    """The plain settings. A question stands as unanswered, or as its guess."""
    return {key: _value(entry, guessing) for key, entry in section.items()}


def count_questions(section: dict[str, Entry]) -> int:
    inner = sum(count_questions(entry) for entry in section.values() if isinstance(entry, dict))
    return inner + sum(isinstance(entry, Question) for entry in section.values())


def yaml_lines(section: dict[str, Entry], indent: str = "") -> list[str]:
    lines = []
    for key, entry in section.items():
        start = f"{indent}{inline(key)}:"
        if isinstance(entry, dict):
            lines += [start, *yaml_lines(entry, indent + "  ")]
        elif isinstance(entry, Question):
            lines += comment(f"QUESTION: {entry.text}", indent)
            for option in entry.options:
                lines.append(f"{indent}#   {_printable(option)}")  # on one line, so that it can be copied
            lines.append(f"{start} {UNANSWERED}")
        else:
            reason = f"  # {_printable(entry.reason)}" if entry.reason else ""
            lines.append(f"{start} {inline(entry.value)}{reason}")
    return lines


def inline(value: object) -> str:
    """YAML on one line, quoted where it has to be. Text with a quotation mark is easier to read in double quotes."""
    style = '"' if isinstance(value, str) and "'" in value else None
    options: dict[str, Any] = {"default_flow_style": True, "allow_unicode": True, "sort_keys": False, "width": 1 << 30}
    return yaml.safe_dump([value], default_style=style, **options).strip()[1:-1]


def comment(text: str, indent: str) -> list[str]:
    start = f"{indent}# "
    return textwrap.wrap(_printable(text), 116, initial_indent=start, subsequent_indent=start, break_on_hyphens=False)


def _printable(text: str) -> str:
    """A line end in a user's cell must not end the comment that quotes it."""
    return "".join(character if character.isprintable() else " " for character in text)
