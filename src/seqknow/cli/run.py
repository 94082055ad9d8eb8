"""`seqknow run`: the packaged Snakefile, from any folder."""

import logging
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence
from contextlib import chdir
from pathlib import Path
from typing import Any

from snakemake.cli import args_to_api, parse_args, parse_config, parse_cores
from snakemake.logging import logger

from seqknow.cli.progress import Progress
from seqknow.errors import InputError
from seqknow.papers.config import config_files, config_in, load_config
from seqknow.sources import ROOT

# The solver behind Snakemake's usual scheduler does not start on some systems.
DEFAULTS = ["--snakefile", str(ROOT / "Snakefile"), "--scheduler", "greedy", "--rerun-incomplete"]


def run(configfiles: Sequence[Path], arguments: Sequence[str]) -> int:
    progress = Progress()

    def interrupt(*_: Any) -> None:
        progress.interrupted = True  # Snakemake catches the exception, and reports it as any other failure
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    if snakemake(configfiles, arguments, progress):
        progress.succeeded()
        return 0
    if progress.interrupted:
        raise KeyboardInterrupt
    print(progress.advice(), end="", file=sys.stderr)
    return 1


def snakemake(configfiles: Sequence[Path], arguments: Sequence[str], messages: logging.Filter) -> bool:
    """Run the workflow, with its messages passed through a filter unless the arguments ask for Snakemake's own."""
    parser, options = parse_args([*DEFAULTS, *_with_profiles(arguments)])
    options.configfile = [*configfiles, *map(Path, options.configfile or ())]
    _free_targets(options)
    _take_this_folders_config(options)
    _validate(options)
    if options.cores is None and options.jobs is None:
        options.cores = parse_cores("all")
    if not (options.verbose or options.printshellcmds or options.quiet):
        logger.addFilter(messages)
    logging.raiseExceptions = False  # on a full disk, each line of the log would bring a traceback
    return args_to_api(options, parser)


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


def _free_targets(options: Namespace) -> None:
    """`--config` takes every word after it, and `--configfile` only one."""
    words = options.config or []
    options.config = [word for word in words if "=" in word]
    targets = [*options.targets, *(word for word in words if "=" not in word)]
    options.configfile += [Path(word) for word in targets if word.endswith((".yaml", ".yml"))]
    options.targets = [word for word in targets if not word.endswith((".yaml", ".yml"))]


def _take_this_folders_config(options: Namespace) -> None:
    """`--directory` says where to build. What to build is still this folder's config, unless that one has its own."""
    here = config_in(Path())
    if options.directory and here and not config_in(Path(options.directory)):
        options.configfile = config_files(options.configfile)


def _validate(options: Namespace) -> None:
    """Refuse a faulty config before Snakemake reads it, since its reader runs any code that the file asks for."""
    try:
        changes = parse_config(options.config)
    except ValueError as error:
        raise InputError(f"--config: {error}") from None
    files, folder = [path.absolute() for path in options.configfile], Path(options.directory or ".")
    folder.mkdir(parents=True, exist_ok=True)
    with chdir(folder):
        load_config(files, changes)
    for path in options.configfile:
        try:
            path.read_text("utf-8")
        except UnicodeDecodeError:
            raise InputError(f"{path}: Snakemake reads a --configfile as UTF-8. Save it as that.") from None
