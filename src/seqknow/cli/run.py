"""`seqknow run`: the packaged Snakefile, from any folder."""

import logging
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import chdir
from itertools import pairwise
from pathlib import Path
from typing import Any

from snakemake.cli import args_to_api, parse_args, parse_config, parse_cores
from snakemake.logging import logger
from snakemake_interface_executor_plugins.registry import ExecutorPluginRegistry

from seqknow.analysis.left_out_reasons import by_reason
from seqknow.cli.progress import Progress, left_out_lines
from seqknow.errors import InputError
from seqknow.extras import require_extra
from seqknow.jobs import executor
from seqknow.papers.config import Config, config_files, config_in, load_config
from seqknow.sources import ROOT
from seqknow.study.pipeline import stages_of, tables_of

# The solver behind Snakemake's usual scheduler does not start on some systems.
DEFAULTS = ["--snakefile", str(ROOT / "Snakefile"), "--scheduler", "greedy", "--rerun-incomplete"]


def run(configfiles: Sequence[Path], arguments: Sequence[str]) -> int:
    progress = Progress()

    def interrupt(*_: Any) -> None:
        progress.interrupted = True  # Snakemake catches the exception, and reports it as any other failure
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    parser, options = parsed(configfiles, arguments)
    config = _validate(options)
    if snakemake(parser, options, progress):
        progress.succeeded()
        if progress.has_built or options.verbose or options.printshellcmds:
            for line in _left_out(config, options):
                print(line, file=sys.stderr)
        return 0
    if progress.interrupted:
        raise KeyboardInterrupt
    print(progress.advice(), end="", file=sys.stderr)
    return 1


def snakemake(parser: ArgumentParser, options: Namespace, messages: logging.Filter) -> bool:
    """Run the workflow, with its messages passed through a filter unless the arguments ask for Snakemake's own."""
    if options.cores is None and options.jobs is None:
        options.cores = parse_cores("all")
    if options.executor in (None, "local"):
        ExecutorPluginRegistry().register_plugin("seqknow", executor)
        options.executor = "seqknow"
        options.max_jobs_per_timespan = None  # a limit for clusters, whose timer would hold up the end of the build
    if not (options.verbose or options.printshellcmds or options.quiet):
        logger.addFilter(messages)
    logging.raiseExceptions = False  # on a full disk, each line of the log would bring a traceback
    return args_to_api(options, parser)


def parsed(configfiles: Sequence[Path], arguments: Sequence[str]) -> tuple[ArgumentParser, Namespace]:
    words = _with_profiles(arguments)
    if _asks_for_slurm(words):
        require_extra("slurm")  # or Snakemake would print its whole usage, and call `slurm` an invalid choice
    parser, options = parse_args([*DEFAULTS, *words])
    options.configfile = [*configfiles, *map(Path, options.configfile or ())]
    _free_targets(options)
    _take_this_folders_config(options)
    return parser, options


def _left_out(config: Config, options: Namespace) -> list[str]:
    """The analyses that the report on someone's own study or data lacks, and why."""
    results = Path(options.directory or ".", "results")
    is_report = set(options.targets) <= {"all", "site", "results/site/index.html"}
    studies = {name: study for name, study in config.studies.items() if config.study or study.data}
    if options.dryrun or not is_report or not studies:
        return []

    from pyarrow.parquet import ParquetFile  # only now, since a build starts sooner without it

    lines = []
    for name, study in studies.items():
        tables = [table for table in ["check_left_out", *tables_of(stages_of(study))] if table.endswith("_left_out")]
        paths = [results / "data" / f"{name}_{table}.parquet" for table in tables]
        if all(path.is_file() for path in paths):  # or Snakemake was told to stop early
            heading = "Left out of the report" if config.study else f"Left out of the report on {name}"
            reasons = by_reason(ParquetFile(path).read().to_pydict() for path in paths)
            lines += left_out_lines(heading, reasons)
    return lines


def _with_profiles(arguments: Sequence[str]) -> list[str]:
    """`--profile slurm` means the profile that ships with the workflow, unless this folder has its own."""
    words = []
    for word in arguments:
        words += word.split("=", 1) if word.startswith("--profile=") else [word]
    for place, word in enumerate(words[1:], 1):
        shipped = ROOT / "workflow" / "profiles" / word
        if words[place - 1] == "--profile" and shipped.is_dir() and not Path(word).exists():
            words[place] = str(shipped)
    return words


def _asks_for_slurm(words: Sequence[str]) -> bool:
    for option, value in pairwise(words):
        if option in ("--profile", "--executor", "-e") and Path(value).name == "slurm":
            return True
    return "--executor=slurm" in words


def _free_targets(options: Namespace) -> None:
    """`--config` takes every word after it, and `--configfile` only one."""
    words = options.config or []
    options.config = [word for word in words if "=" in word]
    targets = [*options.targets, *(word for word in words if "=" not in word)]
    options.configfile += [Path(word) for word in targets if word.endswith((".yaml", ".yml"))]
    options.targets = [Path(word).as_posix() for word in targets if not word.endswith((".yaml", ".yml"))]


def _take_this_folders_config(options: Namespace) -> None:
    """`--directory` says where to build. What to build is still this folder's config, unless that one has its own."""
    here = config_in(Path())
    if options.directory and here and not config_in(Path(options.directory)):
        options.configfile = config_files(options.configfile)


def _validate(options: Namespace) -> Config:
    """Refuse a faulty config before Snakemake reads it, since its reader runs any code that the file asks for."""
    try:
        changes = parse_config(options.config)
    except ValueError as error:
        raise InputError(f"--config: {error}") from None
    files = [path.absolute() for path in options.configfile]
    folder = Path(options.directory or ".")
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        config, _ = load_config(files, changes)
    for path in options.configfile:
        try:
            path.read_text("utf-8")
        except UnicodeDecodeError:
            raise InputError(f"{path}: Snakemake reads a --configfile as UTF-8. Save it as that.") from None
    return config
