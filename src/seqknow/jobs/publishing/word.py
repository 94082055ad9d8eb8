"""The job that writes an executed notebook as a Word file."""

from pathlib import Path

from seqknow.report.site.word import write_word


def word(inputs: list[Path], outputs: list[Path]) -> None:
    write_word(inputs[0], outputs[0], Path("results"))
