"""`seqknow COMMAND`. Each command's module is imported only when it is used, so that help is immediate."""

import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

from seqknow.errors import InputError
from seqknow.garbage import collect_garbage_seldom
from seqknow.jobs.console import print_any_letter
from seqknow.jobs.faults import AGAIN, explained

RUN = """Build the results and the site in ./results, and compute only what is out of date. The config is this folder's
study.yaml, or else its config.yaml, or else that of the two papers. Any other argument is Snakemake's."""


def main(argv: Sequence[str] | None = None) -> int:
    collect_garbage_seldom()
    print_any_letter()
    parser = _parser()
    known, rest = parser.parse_known_args(argv)
    arguments = vars(known)
    command = arguments.pop("command")
    if command == "run":
        arguments["arguments"] = rest
    elif rest:
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    try:
        return getattr(import_module(f"seqknow.cli.{command}"), command)(**arguments) or 0
    except (InputError, OSError) as error:
        print(f"Error: {explained(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print(f"Interrupted. {AGAIN}" if command == "run" else "Interrupted.", file=sys.stderr)
        return 130


def _parser() -> ArgumentParser:
    parser = ArgumentParser("seqknow", description="Rebuild two sequence-learning papers, or analyse your own study.")
    parser.add_argument("--version", action="version", version=f"seqknow {version('seqknow')}")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")

    def command(name: str, purpose: str, configured: bool = True) -> ArgumentParser:
        subparser = commands.add_parser(
            name, help=purpose, description=RUN if name == "run" else purpose, allow_abbrev=False
        )
        if configured:
            subparser.add_argument(
                "--configfile",
                dest="configfiles",
                action="append",
                default=[],
                type=Path,
                metavar="FILE",
                help="a study's config, or values to lay over this folder's; may be repeated",
            )
        return subparser

    run = command("run", "build the results and the site")
    run.usage = "seqknow run [--configfile FILE] [--config KEY=VALUE ...] [--cores N] [--dry-run] [TARGET ...]"
    run.epilog = "`seqknow run --list-target-rules` lists the targets, and `snakemake --help` the other options."

    init = command("init", "look at a study's data files and write a config for them", configured=False)
    init.add_argument("files", nargs="+", metavar="FILE", help="trial files, or patterns such as data/*.csv")
    init.add_argument("--out", dest="target", type=Path, default="study.yaml", metavar="FILE", help="%(default)s")
    init.add_argument("--encoding", metavar="NAME", help="of text that is not UTF-8, UTF-16 or Windows-1252")
    init.add_argument(
        "--set",
        dest="assignments",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="a setting without which the files cannot be opened, such as sheet=trials; may be repeated",
    )

    command("check", "validate the config and the data, and say what they hold")

    stimuli = command("stimuli", "write the stimulus lists of a design")
    stimuli.add_argument("--study", metavar="NAME", help="which study, if the config has several")
    stimuli.add_argument("--out", dest="folder", type=Path, default="stimuli", metavar="DIR", help="%(default)s")

    verify = command("verify", "compare a rebuild of the papers with the reference results")
    verify.add_argument("--reference", type=Path, metavar="FILE", help="another build's results/reference.json")
    return parser
