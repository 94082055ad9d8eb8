"""The error for anything that the user can mend."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class InputError(ValueError):
    """Bad input. The message names the cause and the place."""


def listing(items: Iterable[object], most: int = 12) -> str:
    """Items for a message: 'A, B, C and 4 more'."""
    names = [str(item) for item in items]
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def suggestion(name: object, known: Iterable[object]) -> str:
    """A sentence that offers the known name nearest to a mistyped one, or lists them all."""
    names = {str(item).casefold(): str(item) for item in known}
    near = get_close_matches(str(name).casefold(), names, n=1)
    return f"Did you mean {names[near[0]]!r}?" if near else f"The choices are: {listing(names.values(), 30)}."


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place`, such as a key of the config, before the message of an InputError."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{place}: {error}") from None


def faults_of(place: str, check: Callable[..., object], *arguments: object) -> list[str]:
    """The message of the InputError that `check` raises, under its `place`. The list is empty if it raises none."""
    try:
        check(*arguments)
    except InputError as error:
        return [f"{place}: {error}"]
    return []
