"""The command ``mbd``, which is the same program as cargo builds."""

import os
import signal
import sys

from . import _native


def main() -> int:
    # The program catches Ctrl-C itself, and Python's handler would add a traceback.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _native.command(sys.argv, os.path.abspath(sys.argv[0]))
