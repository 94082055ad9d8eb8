# The pages, the sites, and the named targets that stop at part of the work.

import platform
from functools import cache
from importlib.metadata import version

from seqknow.extras import require_extra
from seqknow.jobs.commit import commit
from seqknow.jobs.keys import notebook_imports, versions
from seqknow.jobs.origins import origins
from seqknow.jobs.receipts import digest_of
from seqknow.sources import PACKAGE

TITLE = CONFIG.study.title if CONFIG.study else "seqknow"
MENU = ["The papers", "Robustness", "Standard reports", "Planning", "Methods", "About"]
SITE_FILES = sorted(path for path in (ROOT / "workflow" / "site").rglob("[!.]*.*") if path.suffix != ".pyc")

# What a site carries besides its pages: the settings in force, pages of the manual, and source.
MODULES = sorted(PACKAGE.rglob("[!.]*.py"))
if CONFIG.study:
    SETTINGS = CONFIG.model_dump(mode="json", include={"seed", "study"})
    RULES = ["common", "forecast", "pipeline", "power", "site"]
    DOCUMENTS = ["statistics"]
    if CONFIG.study.mixed_models:
        DOCUMENTS.append("mixed-models")
    if CONFIG.study.scores:
        DOCUMENTS.append("scores")
    if CONFIG.study.generation:
        DOCUMENTS.append("hmm")
    if CONFIG.study.learners:
        DOCUMENTS += ["learners", "networks"]
else:
    SETTINGS = CONFIG.model_dump(mode="json", exclude={"study"})
    SETTINGS |= {name: study.model_dump(mode="json") for name, study in PUBLIC_STUDIES.items()}
    RULES = sorted(path.stem for path in ROOT.glob("workflow/rules/[!.]*.smk"))
    DOCUMENTS = ["methods", "statistics", "mixed-models", "hmm", "learners", "networks"]


def executed(name):
    return f"results/notebooks/{name}.ipynb"


@cache
def origins_of_table(path):
    return origins(path, PLANNER, STUDIES)


def origins_of(name):
    """The stages behind each table of a page."""
    return {Path(path).stem: origins_of_table(path) for path in PAGES[name].inputs}


def data_digests(study):
    section = STUDIES[study].data
    downloads = section.download.checksums.values() if section.download else []
    return [*downloads, *map(digest_of, data_files(section, DATA_FOLDERS[study]))]


def provenance(_):
    studies = STUDIES if "people" in SITE_PAGES else CONFIG.studies
    return {
        "version": version("seqknow"),
        "commit": commit(ROOT),
        "packages": {"Python": platform.python_version(), "snakemake": version("snakemake"), **versions()},
        "seed": CONFIG.seed,
        "is_study": CONFIG.study is not None,
        "files": [digest for name, study in studies.items() if study.data for digest in data_digests(name)],
        "simulated": [study.title for study in STUDIES.values() if study.is_simulated],
        "origins": {name: origins_of(name) for name in SITE_PAGES},
    }


add_page("provenance", ["provenance.md"], settings=provenance, section="About")


def place_in_menu(name):
    """The front page comes first. The search lists its results in this order too."""
    return name != "index", [None, *MENU].index(PAGES[name].section)


SITE_PAGES = sorted((name for name, page in PAGES.items() if page.in_main_site), key=place_in_menu)


def notebook_files(page):
    return [ROOT / "notebooks" / name for name in page.notebooks]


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
            origins=lambda _, name=name: origins_of(name),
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


def figures_to_report(_):
    """Only a page knows its figures and their captions, so they are looked up when a --report is being made."""
    if not any(word.startswith("--report") for word in sys.argv):
        return []
    from seqknow.jobs.publishing.captions import reported_figures

    return [figure for name in SITE_PAGES for figure in reported_figures(Path(executed(name)))]


def menu(names):
    sections = {section: [name for name in names if PAGES[name].section == section] for section in MENU}
    sections["Methods"] += DOCUMENTS
    return sections


def source_files(names):
    """The files that a site of these pages shows as source, by their paths in the project."""
    notebooks = {f"notebooks/{notebook}" for name in names for notebook in PAGES[name].notebooks}
    files = [*sorted(notebooks), "Snakefile", *(f"workflow/rules/{name}.smk" for name in RULES)]
    has_data = any(study.data for study in CONFIG.studies.values())  # then the config may name someone's folders
    if not CONFIG.study and not has_data:
        files.append("config.yaml")
    return files


def carried(names):
    """Every file that such a site may show. An edit to one, if only to a comment, sets the site again."""
    documents = [ROOT / "docs" / f"{name}.md" for name in DOCUMENTS]
    return [*SITE_FILES, *MODULES, *documents, *(ROOT / name for name in source_files(names))]


rule site:
    input:
        step(page_files(SITE_PAGES), files=carried(SITE_PAGES)),
    output:
        "results/site/index.html",
    log:
        "results/logs/site.log",
    localrule: True
    params:
        function="jobs.publishing.site.site",
        title=lambda _: TITLE,
        sections=menu(SITE_PAGES),
        settings=lambda _: SETTINGS,
        documents=DOCUMENTS,
        source_files=source_files(SITE_PAGES),
    shell:
        RUN


# Each of these targets has a site of its own, with these pages.
PARTS = {"power": [f"full_power_{study}" for study in POWER]} if POWER else {}
if not CONFIG.study:
    PARTS["ledger"] = ["index", "ledger", "participants", *PAPERS]
    PARTS["people"] = ["people"]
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
            step(page_files(names), files=carried(names)),
        output:
            f"results/sites/{part}/index.html",
        log:
            f"results/logs/{part}_site.log",
        localrule: True
        params:
            function="jobs.publishing.site.site",
            title="Planning a study" if part.startswith("power") else TITLE,
            sections=menu(names),
            settings=lambda _: SETTINGS,
            documents=DOCUMENTS,
            source_files=source_files(names),
        shell:
            RUN

    rule:
        name:
            part
        input:
            f"results/sites/{part}/index.html",
            page_files(names),


def files_to_print(wildcards):
    """An input function for a PDF or a Word file. A missing extra thus stops the build before its first job."""
    checked(require_extra, "pdf")
    return page_files([wildcards.page])(wildcards)


rule pdf_page:
    input:
        step(files_to_print, files=SITE_FILES),
    output:
        "results/pdf/{page}.pdf",
    log:
        "results/logs/{page}_pdf.log",
    localrule: True
    params:
        function="jobs.publishing.pdf.pdf",
    shell:
        RUN


rule word_page:
    input:
        step(files_to_print, files=SITE_FILES),
    output:
        "results/word/{page}.docx",
    log:
        "results/logs/{page}_word.log",
    localrule: True
    params:
        function="jobs.publishing.word.word",
    shell:
        RUN


rule word:
    input:
        expand("results/word/{page}.docx", page=["index"] if CONFIG.study else [f"report_{name}" for name in PAPERS]),


rule pdf:
    input:
        expand("results/pdf/{page}.pdf", page=["index"] if CONFIG.study else PAPERS),
        rules.word.input if CONFIG.study else [],
