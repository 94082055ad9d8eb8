"""Puts the commit into the wheel and the source archive, for the provenance page."""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CommitHook(BuildHookInterface):
    def initialize(self, version, build_data):
        module = run_path(str(Path(self.root, "src", "seqknow", "jobs", "commit.py")))
        if commit := module["commit"](Path(self.root)):
            self.scratch = TemporaryDirectory()  # which lasts as long as the hook
            record = Path(self.scratch.name, module["RECORD"])
            record.write_text(f"{commit}\n", "utf-8")
            folder = "seqknow/project/" if self.target_name == "wheel" else ""
            build_data["force_include"][str(record)] = folder + record.name
