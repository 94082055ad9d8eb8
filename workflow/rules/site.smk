# The pages, the sites, and the named targets that stop at part of the work.

import platform
from importlib.metadata import version

from seqknow.jobs.commit import commit
from seqknow.jobs.keys import notebook_imports, versions
from seqknow.jobs.origins import origins
from seqknow.jobs.receipts import digest_of

TITLE = CONFIG.study.title if CONFIG.study else "seqknow"
MENU = ["The papers", "Robustness", "Standard reports", "Planning", "About"]
SITE_FILES = sorted(path for path in (ROOT / "workflow" / "site").rglob("[!.]*.*") if path.suffix != ".pyc")


def executed(name):
    return f"results/notebooks/{name}.ipynb"


def provenance(_):
    own_files = [path for study in STUDIES.values() if study.data for path in data_files(study.data, DATA_FOLDER)]
    return {
        "version": version("seqknow"),
        "commit": commit(ROOT),
        "packages": {"Python": platform.python_version(), "snakemake": version("snakemake"), **versions()},
        "config": CONFIG.model_dump(mode="json"),
        "files": [[path.name, digest_of(path)] for path in own_files],
        "graphs": {page: PLANNER.edges([executed(page)]) for page in SITE_PAGES if page != "provenance"},
    }


add_page("provenance", ["provenance.md"], settings=provenance, section="About")
# The front page comes first. A page named full_... belongs to a target of its own.
SITE_PAGES = sorted((page for page in PAGES if not page.startswith("full_")), key=lambda page: page != "index")


def notebook_files(page):
    return [ROOT / "notebooks" / name for name in page.notebooks]


def origins_of(page):
    return lambda _: {Path(path).stem: origins(path, PLANNER, STUDIES) for path in page.inputs}


for name, page in PAGES.items():

    rule:
        name:
            f"{name}_page"
        input:
            step(page.inputs, files=notebook_files(page), imports=checked(notebook_imports, notebook_files(page))),
        output:
            executed(name),
            page.figures,
        log:
            f"results/logs/{name}_page.log",
        localrule: True
        params:
            function="jobs.publishing.notebook.execute",
            notebooks=page.notebooks,
            scope=page.scope,
            settings=page.settings,
            origins=origins_of(page),
        shell:
            RUN


def page_files(names):
    """An input function for these pages, with their figures and the CSV file of each of their tables that has one."""

    def files(_):
        paths = []
        for name in names:
            page = PAGES[name]
            as_csv = [f"results/tables/{Path(path).stem}.csv" for path in page.inputs]
            paths += [executed(name), *filter(PLANNER.maker, as_csv), *page.figures, *page.files]
        return list(dict.fromkeys(paths))

    return files


def menu(names):
    return {section: [name for name in names if PAGES[name].section == section] for section in MENU}


rule site:
    input:
        step(page_files(SITE_PAGES), files=SITE_FILES),
    output:
        "results/site/index.html",
    log:
        "results/logs/site.log",
    localrule: True
    params:
        function="jobs.publishing.site.site",
        title=lambda _: TITLE,
        sections=menu(SITE_PAGES),
    shell:
        RUN


# Each of these targets has a site of its own, with these pages.
PARTS = {"power": [f"full_power_{study}" for study in POWER]} if POWER else {}
if not CONFIG.study:
    PARTS["ledger"] = ["index", "ledger", *PAPERS]
    for paper in PAPERS:
        PARTS |= {paper: [paper], f"report_{paper}": [f"report_{paper}"], f"power_{paper}": [f"full_power_{paper}"]}

    rule papers:
        input:
            [f"results/sites/{paper}/index.html" for paper in PAPERS],
            page_files(PAPERS),


for part, names in PARTS.items():

    rule:
        name:
            f"{part}_site"
        input:
            step(page_files(names), files=SITE_FILES),
        output:
            f"results/sites/{part}/index.html",
        log:
            f"results/logs/{part}_site.log",
        localrule: True
        params:
            function="jobs.publishing.site.site",
            title="Planning a study" if part.startswith("power") else TITLE,
            sections=menu(names),
        shell:
            RUN

    rule:
        name:
            part
        input:
            f"results/sites/{part}/index.html",
            page_files(names),


rule pdf_page:
    input:
        step(lambda wildcards: page_files([wildcards.page])(wildcards), files=SITE_FILES),
    output:
        "results/pdf/{page}.pdf",
    log:
        "results/logs/{page}_pdf.log",
    localrule: True
    params:
        function="jobs.publishing.pdf.pdf",
    shell:
        RUN


rule pdf:
    input:
        expand("results/pdf/{page}.pdf", page=["index"] if CONFIG.study else PAPERS),
