# The provenance page, and the key results with which `seqknow verify` compares a rebuild.

import platform
from importlib.metadata import version

from seqknow.provenance import reference
from seqknow.provenance.commit import commit
from seqknow.provenance.jobs import versions
from seqknow.provenance.receipts import digest_of


def provenance(_):
    own_files = [path for study in STUDIES.values() if study.data for path in data_files(study.data, DATA_FOLDER)]
    pages = [page for page in SITE_PAGES if page != "provenance"]
    return {
        "version": version("seqknow"),
        "commit": commit(sources.ROOT),
        "packages": {"Python": platform.python_version(), "snakemake": version("snakemake"), **versions()},
        "config": CONFIG.model_dump(mode="json"),
        "files": [[path.name, digest_of(path)] for path in own_files],
        "graphs": {page: PLAN.edges([executed(page)]) for page in pages},
    }


rule provenance_page:
    input:
        notebook("provenance", "provenance.md", [], settings=provenance, section="About"),
    output:
        executed("provenance"),
    localrule: True
    shell:
        STEP


if not CONFIG.study:

    rule reference:
        input:
            step("provenance.reference.write_reference", reference.TABLES, config=reference.config_digests(CONFIG)),
        output:
            "results/reference.json",
        localrule: True
        shell:
            STEP
