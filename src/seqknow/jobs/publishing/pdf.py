"""The job that sets an executed notebook as a PDF."""

from pathlib import Path

from seqknow.report.site.pdf import write_pdf


def pdf(inputs: list[Path], outputs: list[Path]) -> None:
    write_pdf(inputs[0], outputs[0], Path("results"))
