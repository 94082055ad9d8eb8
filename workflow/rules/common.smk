# The config, and the helpers with which every rule names its job and its tables.

import sys
from pathlib import Path
from types import SimpleNamespace

from seqknow.errors import InputError
from seqknow.jobs.executor import COMMAND
from seqknow.jobs.faults import explained, refuse_options
from seqknow.jobs.folder import claim, take_over
from seqknow.jobs.keys import Call
from seqknow.jobs.leftovers import set_aside
from seqknow.jobs.origins import config_keys
from seqknow.jobs.planner import Planner, Step
from seqknow.papers.config import load_config
from seqknow.people.studies import data_folders, public_studies
from seqknow.seeds import derive
from seqknow.sources import ROOT, parameters_of
from seqknow.study.pipeline import pipeline_of, sections_for, stages_of, tables_of


def checked(function, *arguments):
    """Stop with the message alone, and no traceback, at a fault that the user can mend."""
    try:
        return function(*arguments)
    except (InputError, OSError) as error:
        print(f"Error: {explained(error)}", file=sys.stderr)
        sys.exit(1)


def take_over_if_building():
    """Commands that only read, such as a dry run or --dag, leave the folder to whoever is building in it."""
    if workflow.is_main_process and workflow.execution_settings and not workflow.dryrun:
        checked(take_over)


def planned_outputs():
    return [str(path) for job in workflow.dag.needrun_jobs(exclude_finished=False) for path in job.output]


def asked_for():
    """Every file behind any page or other target of this config."""
    targets = list(OTHER_TARGETS)
    for name, page in PAGES.items():
        targets += [f"results/notebooks/{name}.ipynb", *page.files]
    return PLANNER.outputs_behind(targets)


checked(refuse_options, sys.argv[1:])
given = workflow.config_settings
CONFIG, DATA_FOLDER = checked(load_config, [Path(path) for path in given.configfiles], given.config)
# Beside the papers stand the public data sets to which their claims are put. They have no report of their own.
PUBLIC_STUDIES = {} if CONFIG.study else checked(public_studies, CONFIG.people)
STUDIES = CONFIG.studies | PUBLIC_STUDIES
DATA_FOLDERS = dict.fromkeys(CONFIG.studies, DATA_FOLDER) | (data_folders(CONFIG.people) if PUBLIC_STUDIES else {})
PLANNER = Planner(workflow, take_over_if_building)
PYTHON = sys.executable
RUN = COMMAND


onstart:
    checked(claim, planned_outputs())


onsuccess:
    built = [str(path) for job in workflow.dag.jobs for path in job.output]
    checked(PLANNER.confirm, built)
    checked(set_aside, built, asked_for)


wildcard_constraints:
    study="|".join(STUDIES),
    batch=r"\d+",


def data(*names, scope="{study}"):
    """Tables as later stages read them."""
    return [f"results/data/{scope}_{name}.parquet" for name in names]


def tables(*names, scope="{study}"):
    """Tables, each with its CSV for people."""
    return [*data(*names, scope=scope), *(f"results/tables/{scope}_{name}.csv" for name in names)]


def batch_files(*names, scope="{study}", batches=("{batch}",)):
    return [f"results/batches/{batch}/{scope}_{name}.parquet" for batch in batches for name in names]


def in_batches(total, size):
    """The numbers 1 to `total`, by batch. A full batch stays the same when `total` is raised."""
    firsts = range(1, total + 1, size)
    return {str(batch): range(first, min(first + size, total + 1)) for batch, first in enumerate(firsts, 1)}


def seed_of(study, replication=0):
    """Replication 0 is the single run that a paper's page shows."""
    return derive(CONFIG.seed, study, replication)


def setting(key):
    """The value of a key of the config, such as `robustness.distance`."""
    value = CONFIG
    for name in key.split("."):
        value = getattr(value, name)
    return value


def step(inputs=(), study=None, config=None, shown=(), files=(), imports=(), after=()):
    """The inputs of a rule: its job file, and then the tables in `inputs`. The job calls the rule's `params.function`.

    That function is given, by name, the tables, the rule's other `params`, and the study's `seed` and sections.
    `config` gives further parameters their keys of the config, and `shown` lists any keys from which the `params`
    come, for the site to link to. `files` and `imports` are whatever else it reads and loads. Any of these may be a
    function of the wildcards. `after` has files that must be made first.
    """

    def call(rule, wildcards):
        def evaluated(value):
            return value(wildcards) if callable(value) else value

        arguments = {name: evaluated(value) for name, value in rule.params.items()}
        function = arguments.pop("function")
        paths = [path.format_map(wildcards) for path in evaluated(inputs)]
        keys = evaluated(config) or {}
        arguments |= {name: setting(key) for name, key in keys.items()}
        keys = [*keys.values(), *evaluated(shown)]

        scope = study or wildcards.get("study")
        if scope:
            table_names = [Path(path).stem.partition("_")[2] for path in paths]
            sections = checked(sections_for, function, STUDIES[scope], table_names)
            keys += config_keys(scope, STUDIES[scope].sections, [*sections, *arguments.get("sections", ())])
            if "seed" in parameters_of(function):
                sections["seed"] = seed_of(scope)
            arguments = sections | arguments

        modules = list(evaluated(imports))
        if "pipeline" in arguments:
            modules += [f"seqknow.{stage.module}" for stage in arguments["pipeline"].stages]
        return Call(function, arguments, paths, list(evaluated(files)), modules, scope, keys)

    return Step(PLANNER, call, after)


# The pages of the site, by name. site.smk gives each its rule.
PAGES = {}
OTHER_TARGETS = []  # tables that the config asks for, though no page shows them


def add_page(
    name, notebooks, inputs=(), scope="", settings=None, section=None, figures=(), files=(), in_main_site=True
):
    """A page that runs these files of notebooks/ on the tables in `inputs`, and stands under `section` in the menu.

    `settings` are what it may say about the config, `figures` those that can be asked for as targets, and `files` any
    other results that go with it.
    """
    PAGES[name] = SimpleNamespace(
        notebooks=notebooks,
        inputs=list(inputs),
        scope=scope,
        settings=settings or {},
        section=section,
        figures=[f"results/figures/{figure}.{form}" for figure in figures for form in ("svg", "pdf")],
        files=list(files),
        in_main_site=in_main_site,
    )


def study_tables(study):
    """Every table that a study's stages make, as its pages read them."""
    names = tables_of(stages_of(STUDIES[study]))
    return data(*(name for name in names if name not in ("trials", "trial_table")), scope=study)


def study_settings(study):
    """What a study's pages may say about its config."""
    settings = STUDIES[study].model_dump(mode="json", exclude={"power", "calibration"})
    return {**settings, "simulated": STUDIES[study].is_simulated}
