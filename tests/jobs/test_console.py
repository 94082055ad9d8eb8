import os
import subprocess
import sys


def test_a_pipe_gets_utf8_whatever_the_systems_code_page():
    code = "from seqknow.jobs.console import print_any_letter; print_any_letter(); print('\\u03b7 = \\u22121', end='')"
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONIOENCODING": "cp1252"}, capture_output=True
    )
    assert done.stdout.decode("utf-8") == "η = −1"
