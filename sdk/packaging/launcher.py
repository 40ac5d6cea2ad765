"""The wheel's `arena` command. This file lies at the top of the installed tree."""
import os
import signal
import sys


def main() -> None:
    # Python ignores these, and the program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(os.path.join(os.path.dirname(__file__), "bin", "arena"), ["arena", *sys.argv[1:]])
