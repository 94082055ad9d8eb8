"""Runs `seqknow init` and answers its questions as a user would: in the text of the config."""

import re
from pathlib import Path

from seqknow.cli.init import init
from seqknow.papers.config import load_config
from seqknow.trials.read import read_data

CONFIG = Path("study.yaml")
FIRST_OPTION = object()


def questions():
    """Each key that is asked about, with the text of its question and its options."""
    asked = re.findall(r"# QUESTION:((?:.*\n)+?) *(\S.*): \?\?\?$", CONFIG.read_text("utf-8"), re.MULTILINE)
    return {key: text for text, key in asked}


def initialised(files="**/*.*", /, **answers):
    """The trials as the proposed config reads them. There must be just these questions, each offering its answer."""
    init([files], CONFIG)
    asked = questions()
    assert asked.keys() == answers.keys(), CONFIG.read_text("utf-8")
    text = CONFIG.read_text("utf-8")
    for key, answer in answers.items():
        options = re.findall(r"#   (\S.*?)(?:  .*)?$", asked[key], re.MULTILINE)
        if answer is FIRST_OPTION:
            answer = options[0]
        assert answer in options
        text = text.replace(f" {key}: ???", f" {key}: {answer}")
    CONFIG.write_text(text, "utf-8")
    config, folder = load_config([CONFIG])
    return read_data(config.study.data, folder)
