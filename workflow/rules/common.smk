# The config, and the helpers with which every rule names its job and its tables.

import re
import sys
from pathlib import Path

from seqknow import sources
from seqknow.errors import InputError
from seqknow.papers.config import PAPERS, load_config
from seqknow.provenance.faults import explained
from seqknow.provenance.folder import claim, take_over
from seqknow.provenance.jobs import Call, parameters
from seqknow.provenance.plan import Plan, Step
from seqknow.seeds import derive


def checked(function, *arguments):
    """Stop with the message alone, and no traceback, at a fault that the user can mend."""
    try:
        return function(*arguments)
    except (InputError, OSError) as error:
        print(f"Error: {explained(error)}", file=sys.stderr)
        sys.exit(1)


given = workflow.config_settings
CONFIG, DATA_FOLDER = checked(load_config, [Path(path) for path in given.configfiles], given.config)
STUDIES = CONFIG.studies
PLAN = Plan(workflow)

if workflow.is_main_process and not workflow.output_settings.dryrun:
    checked(take_over)


def planned_outputs():
    return [str(path) for job in workflow.dag.needrun_jobs(exclude_finished=False) for path in job.output]


onstart:
    checked(claim, planned_outputs())


onsuccess:
    checked(PLAN.confirm, planned_outputs())


PYTHON = sys.executable
STEP = "{PYTHON:q} -P -m seqknow.steps {input[0]:q} {threads} {output:q}"

# The files behind each page, by its name, and the pages under each caption of the menu.
PAGES = {}
SECTIONS = {"The papers": list(PAPERS), "Robustness": [], "Planning": [], "About": []}
SITE_FILES = sorted(path for path in (sources.ROOT / "workflow" / "site").rglob("[!.]*.*") if path.suffix != ".pyc")


wildcard_constraints:
    study="|".join(STUDIES),
    batch=r"\d+",


def data(*names, scope="{study}"):
    """Tables as later steps read them."""
    return [f"results/data/{scope}_{name}.parquet" for name in names]


def tables(*names, scope="{study}"):
    """Tables, each with its CSV for people."""
    return [*data(*names, scope=scope), *(f"results/tables/{scope}_{name}.csv" for name in names)]


def batch_files(*names, scope="{study}", batch="{batch}"):
    return [f"results/batches/{batch}/{scope}_{name}.parquet" for name in names]


def batches(total, size):
    """The numbers 1 to `total`, by batch. A full batch stays the same when `total` is raised."""
    return {
        str(batch): range(first, min(first + size, total + 1))
        for batch, first in enumerate(range(1, total + 1, size), 1)
    }


REPLICATIONS = batches(CONFIG.replications, CONFIG.batch_size)


def seed_of(study, replication=0):
    """Replication 0 is the single run that a paper's page shows."""
    return derive(CONFIG.seed, study, replication)


def replication_seeds(study):
    return lambda wildcards: {number: seed_of(study, number) for number in REPLICATIONS[wildcards.batch]}


def gathered(study, names):
    """The inputs of a rule that joins a study's batches into the tables `replicated_<name>`."""
    batch_tables = [path for batch in REPLICATIONS for path in batch_files(*names, scope=study, batch=batch)]
    return step("steps.gather.gather", batch_tables)


def replicated(*names):
    return [f"replicated_{name}" for name in names]


def step(function, inputs=(), /, study=None, files=(), imports=(), **arguments):
    """The inputs of a rule that calls `seqknow.<function>`: its job file, and then the tables in `inputs`.

    A parameter that is named after a section of the study's config, or `seed`, is given that, and `arguments` give
    the rest. `files` and `imports` are whatever else it reads. Any of these may be a function of the wildcards.
    """

    def call(wildcards):
        def given(value):
            return value(wildcards) if callable(value) else value

        scope = study or wildcards.get("study")
        settings = {**dict(STUDIES[scope]), "seed": seed_of(scope)} if scope else {}
        wanted = {key: settings[key] for key in parameters(f"seqknow.{function}") if key in settings}
        wanted |= {key: given(value) for key, value in arguments.items()}
        paths = [path.format_map(wildcards) for path in given(inputs)]
        return Call(f"seqknow.{function}", wanted, paths, list(given(files)), imports)

    return Step(PLAN, call)


def notebook(name, source, inputs, /, scope="", settings=None, section=None, figures=(), files=()):
    """The inputs of a rule that executes `notebooks/<source>` into `executed(name)`. `inputs` come from `tables`."""
    PAGES[name] = [executed(name), *(path for path in inputs if path.endswith(".csv")), *figures]
    if section:
        SECTIONS[section].append(name)
    path = sources.ROOT / "notebooks" / source
    lines = re.findall(r"^\s*(?:from ([\w.]+) )?import (\([^)]*\)|.*)", path.read_text("utf-8"), re.MULTILINE)
    named = [f"{module}.{item}".lstrip(".") for module, items in lines for item in re.findall(r"[\w.]+", items)]
    return step(
        "steps.notebook.notebook",
        [path for path in inputs if path.endswith(".parquet")],
        files=[path, *files],
        imports=["seqknow.report.page", *(module for module, _ in lines), *named],
        source=f"notebooks/{source}",
        scope=scope,
        settings=settings or {},
    )


def executed(name):
    return f"results/notebooks/{name}.ipynb"


def figure_files(*names):
    return [f"results/figures/{name}.{form}" for name in names for form in ("svg", "pdf")]


def study_settings(study):
    """What a study's page may say about its config."""
    settings = STUDIES[study].model_dump(mode="json", exclude={"power", "calibration"})
    return {**settings, "simulated": STUDIES[study].is_simulated}


def page_files(pages):
    return list(dict.fromkeys(path for page in pages for path in PAGES[page]))


def site(title, pages):
    """The inputs of a rule that sets `pages` as a site. The first is its front page."""
    return step(
        "steps.site.site",
        lambda _: page_files(pages),
        files=SITE_FILES,
        title=title,
        sections=lambda _: {caption: [page for page in own if page in pages] for caption, own in SECTIONS.items()},
    )
