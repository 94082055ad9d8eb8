"""The paper's page, run in this process. It keeps what a reader would see, and saves the time of setting it."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cache
from unittest.mock import patch

import jupytext
import pytest

from seqknow.report import diagrams
from seqknow.report import page as page_module
from seqknow.report.execute import EVAL, _formatted
from seqknow.sources import ROOT


@dataclass
class ReadPage(page_module.Page):
    frames: dict = field(default_factory=dict)  # the tables that it may load
    sections: dict = field(default_factory=lambda: defaultdict(str))  # the Markdown under each anchor
    figures: dict = field(default_factory=dict)
    shown_tables: dict = field(default_factory=dict)
    arrows: dict = field(default_factory=dict)  # those of the diagram in each axes
    compared: list = field(default_factory=list)  # whether each worked cell gave the pipeline's number
    variables: dict = field(default_factory=dict)
    anchor: str = ""

    def load(self, name):
        return self.frames[name].copy()

    def say(self, markdown):
        self.sections[self.anchor] += f" {' '.join(markdown.split())}"

    def confirm(self, what, worked, pipeline, tolerance=1e-9):
        self.compared.append(worked == pytest.approx(pipeline, rel=tolerance))

    def figure(self, figure, name, caption, **keywords):
        self.figures[name] = figure

    def table(self, frame, name, caption, **keywords):
        self.shown_tables[name] = frame
        self.say(f"{caption} {frame.to_csv(sep=' ', header=False, index=False)}")

    def read(self, markdown):
        for number, part in enumerate(re.split(r"(?m)^\(([\w-]+)\)=$", markdown)):
            if number % 2:
                self.anchor = part
            else:
                self.say(EVAL.sub(lambda role: str(eval(_formatted(role[1]), self.variables)), part))


@cache
def cells():
    return jupytext.read(ROOT / "notebooks/visser2007/paper.md").cells


def is_worked(cell):
    return "worked" in cell.metadata.get("tags", ())


def run_page(tables, settings, worked=False):
    page = ReadPage("visser2007", settings=settings, frames=tables)

    def keep_arrows(ax, points, names, arrows, size):
        page.arrows[ax] = arrows

    with patch.object(page_module, "open_page", lambda _: page), patch.object(diagrams, "_automaton", keep_arrows):
        for cell in cells():
            if cell.cell_type == "markdown":
                if eval(cell.metadata.get("when", "True"), page.variables):
                    page.read(cell.source)
            elif worked or not is_worked(cell):
                exec(cell.source, page.variables)
    return page
