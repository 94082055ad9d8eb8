"""`python press_ctrl_c.py WORDS COMMAND...` runs a command, and presses Ctrl-C when it prints these words.

The key reaches every process of a console or a process group, so start this in one of its own.
"""

import ctypes
import os
import signal
import subprocess
import sys

words, *command = sys.argv[1:]
signal.signal(signal.SIGINT, lambda *_: None)
if sys.platform == "win32":
    ctypes.windll.kernel32.SetConsoleCtrlHandler(None, False)  # whatever started this may have switched the key off

with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
    for line in process.stdout:
        sys.stdout.buffer.write(line)
        if words.encode() in line:
            os.kill(0, signal.CTRL_C_EVENT if sys.platform == "win32" else signal.SIGINT)
sys.exit(process.returncode)
