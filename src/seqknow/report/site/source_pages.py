"""The folder `source` of a site: a page for each module that its links reach, for other files, and for the settings.

These are plain pages, which Sphinx never sees. So they cost little, and stay out of the menu and the search.
"""

import html
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path
from string import Template
from typing import Any

import yaml

from seqknow.errors import InputError, suggestion
from seqknow.report.site.code_links import definitions, locate, module_links, package_modules
from seqknow.report.site.highlight import highlighted_lines, remembered_lines
from seqknow.sources import PACKAGE, ROOT

FOLDER = "source"
SETTINGS_PAGE = "settings.html"
OVERLAID = f'<p>A build may change these values: see <a href="{SETTINGS_PAGE}">the settings in force</a>.</p>'
TEMPLATE = ROOT / "workflow" / "site" / "source.html"


class SourcePages:
    """`config` has the settings in force, and `files` names the notebooks, rules and configs to carry."""

    def __init__(self, config: Mapping[str, Any], files: Sequence[str]) -> None:
        self.files = list(files)
        self.settings = yaml.dump(config, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=100_000)
        self.keys = _lines_of_keys(yaml.compose(self.settings, yaml.SafeLoader))
        self.modules: list[str] = []  # that links have reached so far

    def address(self, link: str) -> str:
        """Where in the folder a link such as `source:seqknow.hmm.fit.fit_hmm` or `config:study.exclude` leads."""
        scheme, _, name = link.partition(":")
        if scheme == "config":
            if name not in self.keys:
                raise InputError(f"{link} is no key of the config. {suggestion(name, self.keys)}")
            return f"{SETTINGS_PAGE}#{name}"
        if name in self.files:
            return _page_of(name)
        place = locate(name)
        if place is None:
            raise InputError(f"{link} names no module, function, class or constant, and no file that the site carries.")
        module, definition = place
        if module not in self.modules:
            self.modules.append(module)
        return f"{_page_of(module)}#{definition}" if definition else _page_of(module)

    def write(self, site: Path, title: str) -> None:
        folder = site / FOLDER
        folder.mkdir()
        template = Template(TEMPLATE.read_text("utf-8"))

        def save(page: str, heading: str, body: str) -> None:
            text = template.substitute(title=html.escape(title), heading=html.escape(heading), body=body)
            (folder / page).write_text(text, "utf-8")

        for module in self.modules:  # the list grows as their own links reach further modules
            links = {place: self.address(f"source:{name}") for place, name in module_links(module).items()}
            lines = remembered_lines(package_modules()[module].read_text("utf-8"), ".py", links)
            save(_page_of(module), _file_of(module), _listing(lines, definitions(module)))
        for name in self.files:
            lines = remembered_lines((ROOT / name).read_text("utf-8"), Path(name).suffix, {})
            warning = OVERLAID if name.endswith(".yaml") else ""
            save(_page_of(name), name, warning + _listing(lines, {}))
        note = "<p>These built the site. The defaults are filled in, and <code>null</code> means none.</p>"
        lines = highlighted_lines(self.settings, ".yaml", {})
        save(SETTINGS_PAGE, "The settings in force", note + _listing(lines, self.keys))
        save("index.html", "Source", self._contents())

    def _contents(self) -> str:
        pages = {name: _page_of(name) for name in self.files}
        pages |= {_file_of(module): _page_of(module) for module in sorted(self.modules)}
        folders = defaultdict(list)
        for name, page in pages.items():
            folder, _, file = name.rpartition("/")
            folders[folder].append(f'<a href="{html.escape(page)}">{html.escape(file)}</a>')
        entries = [f"<dt>{html.escape(name)}</dt><dd>{' '.join(folders[name])}</dd>" for name in sorted(folders)]
        note = "<p>The files that built this site, and the modules that its pages lead to.</p>"
        return f"{note}<dl>{''.join(entries)}</dl>"


def _page_of(name: str) -> str:
    return f"{name.replace('/', '.')}.html"


def _file_of(module: str) -> str:
    return package_modules()[module].relative_to(PACKAGE.parent).as_posix()


def _listing(lines: list[str], anchors: Mapping[str, range]) -> str:
    """Numbered lines, each with an anchor such as L12. `anchors` gives further ones to stretches of lines."""
    rows = [f'<div id="L{number}"><a href="#L{number}"></a>{line}</div>' for number, line in enumerate(lines, 1)]
    for name, stretch in anchors.items():
        rows[stretch[0] - 1] = f'<section id="{html.escape(name)}">{rows[stretch[0] - 1]}'
        rows[stretch[-1] - 1] += "</section>"
    return f'<div class="highlight listing"><div class="lines">{"".join(rows)}</div></div>'


class _Dumper(yaml.SafeDumper):
    """Gives each key a line of its own, and writes a list of plain values on one line."""

    def represent_sequence(self, tag: str, sequence: Any, flow_style: bool | None = None) -> yaml.SequenceNode:
        is_plain = not any(isinstance(item, list | dict) for item in sequence)
        return super().represent_sequence(tag, sequence, flow_style=is_plain)

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        return super().represent_scalar(tag, value, style if value.isprintable() else '"')  # which escapes line breaks

    def ignore_aliases(self, data: Any) -> bool:
        return True


def _lines_of_keys(node: yaml.Node | None, prefix: str = "") -> dict[str, range]:
    """The lines, from 1, of each key of a YAML document and its value, by the dotted key."""
    found = {}
    if isinstance(node, yaml.MappingNode):
        for key, value in node.value:
            # A value of several lines ends where the next key begins, at the start of a later line.
            is_block = isinstance(value, yaml.CollectionNode) and not value.flow_style
            last = value.end_mark.line if is_block else value.end_mark.line + 1
            found[prefix + key.value] = range(key.start_mark.line + 1, last + 1)
            found |= _lines_of_keys(value, f"{prefix}{key.value}.")
    return found
