"""Runs arena as a student would, at a terminal too."""

import json
import os
import pty
import re
import select
import signal
import subprocess
import tempfile
import textwrap
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
ARENA = Path(os.environ.get("ARENA_PROGRAM", ROOT / "build/bin/arena"))
PATIENCE = 300


def mouse(body, before=""):
    """A C++ micromouse whose `act` begins with `body`, on line 6. It then ends its exploration, and fails at once."""
    return ("#include <arena/micromouse.hpp>\n" + before + "\nusing namespace arena::micromouse;\nstruct Mouse {\n"
            "  Move act(const Senses& now) {\n    " + body + "\n    return end_exploration();\n  }\n};\n"
            "ARENA_AGENT(Mouse)\n")


def python_mouse(body, before=""):
    """The same in Python, with `body` on line 5."""
    return ("from arena.micromouse import *\n" + before + "\nclass Mouse:\n    def act(self, now):\n        " + body +
            "\n        return end_exploration()\n")


class Terminal:
    """A command with a terminal of its own."""

    def __init__(self, command, folder, environment):
        self.id, self.line = pty.fork()
        if self.id == 0:
            os.chdir(folder)
            signal.signal(signal.SIGINT, signal.SIG_DFL)
            os.execvpe(command[0], command, {**environment, "TERM": "dumb", "NO_COLOR": "1"})
        self.unread = ""
        self.status = None

    def read_more(self):
        assert select.select([self.line], [], [], PATIENCE)[0], f"nothing came after: {self.unread}"
        try:
            more = os.read(self.line, 1 << 16)
        except OSError:
            return False
        self.unread += more.decode(errors="replace").replace("\r", "")
        return bool(more)

    def expect(self, pattern):
        """Returns all that was printed up to the pattern's end."""
        while not (found := re.search(pattern, self.unread)):
            assert self.read_more(), f"it ended without {pattern!r}: {self.unread}"
        seen, self.unread = self.unread[:found.end()], self.unread[found.end():]
        return seen

    def type(self, keys):
        os.write(self.line, keys.encode())

    def wait(self):
        while self.read_more():
            pass
        self.status = os.waitstatus_to_exitcode(os.waitpid(self.id, 0)[1])
        return self.status

    def close(self):
        os.close(self.line)
        if self.status is None:
            os.kill(self.id, signal.SIGKILL)
            os.waitpid(self.id, 0)


class Desk(unittest.TestCase):
    """Each test gets an empty folder, and an empty cache of builds."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.environment = {**os.environ, "XDG_CACHE_HOME": f"{folder.name}/.cache"}

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text))
        return name

    def arena(self, *arguments, status=0):
        """Its stdout and stderr, in the order of printing."""
        done = subprocess.run([ARENA, *arguments], cwd=self.folder, env=self.environment, text=True, timeout=PATIENCE,
                              stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def episodes(self, *arguments):
        out = tempfile.mkdtemp(dir=self.folder)
        self.arena("run", *arguments, "--out", out)
        return json.loads(self.arena("leaderboard", out, "--episodes", "--format", "json"))

    def terminal(self, *command):
        terminal = Terminal(list(map(str, command)), self.folder, self.environment)
        self.addCleanup(terminal.close)
        return terminal
