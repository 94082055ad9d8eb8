"""The toy workflow's one stage. Files in the working folder tell it to wait or to fail halfway through writing."""

import os
import time
from pathlib import Path

from seqknow.files import writing


def add(word: str, inputs: list[Path], outputs: list[Path]) -> None:
    text = " ".join([*(path.read_text() for path in inputs), word])
    with writing(outputs[0]) as partial:
        partial.write_text(text[:2])
        if word == "second" and Path("hold").exists():
            Path("holding").write_text(str(os.getpid()))
            while Path("hold").exists():
                time.sleep(0.05)
        if word == "second" and Path("fail").exists():
            code = int(Path("fail").read_text())
            raise OSError(code, os.strerror(code))
        partial.write_text(text)
