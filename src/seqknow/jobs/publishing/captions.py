"""The pages' figures with their captions, in the form that `snakemake --report` takes."""

from collections.abc import Iterator
from pathlib import Path

from snakemake.io import report
from snakemake.sourcecache import LocalSourceFile

from seqknow.jobs.receipts import RECORDS, RESULTS
from seqknow.report.executed_notebook import exhibits, read_sealed
from seqknow.report.markup import text


def reported_figures(notebook: Path) -> Iterator[str]:
    """Each figure that an executed notebook saved. Snakemake reads a caption from a file, so this writes one."""
    if not notebook.exists():
        return
    for cell in read_sealed(notebook)["cells"]:
        for figure in exhibits(cell):
            if figure["stem"]:
                caption = RECORDS / "captions" / f"{figure['stem']}.rst"
                caption.parent.mkdir(parents=True, exist_ok=True)
                # The file is a template of reStructuredText. `text` leaves no mark that either would act on.
                caption.write_text(f".. raw:: html\n\n   <p>{text(figure['caption'])}</p>\n", "utf-8")
                yield report(
                    f"{RESULTS}/figures/{figure['stem']}.svg",
                    caption=LocalSourceFile(str(caption.absolute())),
                    category=notebook.stem,
                    labels={"figure": figure["label"]},
                )
