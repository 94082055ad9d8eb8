"""A page of the manual as a page of a site, from the same file."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from seqknow.report.site.code_links import package_modules

# A block of code is matched only so that it is passed over.
PIECE = re.compile(
    r"^```.*?^```$|\[(?P<words>[^\[\]]+)\]\((?P<address>[^()\s]+)\)|`(?P<code>[^`\n]+)`", re.MULTILINE | re.DOTALL
)


def document(markdown: str, names: Collection[str]) -> str:
    """`names` are the manual's pages that the site has. A link to another file of the project becomes plain words.

    A module that is named by its file, as in `stats/anova.py`, is linked to its source.
    """

    def rewritten(piece: re.Match[str]) -> str:
        if piece["code"]:
            module = _module_named(piece["code"])
            return f"[{piece[0]}](source:{module})" if module else piece[0]
        if not piece["address"] or piece["address"].startswith("#") or ":" in piece["address"]:
            return piece[0]
        file, mark, anchor = piece["address"].partition("#")
        if file.removesuffix(".md") in names:
            return f"[{piece['words']}]({file.removesuffix('.md')}.html{mark}{anchor})"
        module = _module_named(file.removeprefix("../"))
        return f"[{piece['words']}](source:{module})" if module else piece["words"]

    return PIECE.sub(rewritten, markdown)


def _module_named(file: str) -> str | None:
    """The module whose path ends like this, if there is just one."""
    if not file.endswith(".py"):
        return None
    ending = PurePosixPath(file.removeprefix("src/")).parts
    modules = [module for module, path in package_modules().items() if path.parts[-len(ending) :] == ending]
    return modules[0] if len(modules) == 1 else None
