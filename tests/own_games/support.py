"""A small game whose parts a test can replace."""

import importlib.util
import json
import textwrap
from pathlib import Path

_spec = importlib.util.spec_from_file_location("python_support", Path(__file__).parents[1] / "python/support.py")
base = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(base)
ROOT, ARENA = base.ROOT, base.ARENA

RULES = """\
from arena.game import Game, Refused, Result


class Walk(Game):
    name = "walk"
    scores = (-50, 5)

    def generate(self, name):
        return self.random.randint(2, 4)

    def start(self, instance):
        self.left = instance

    def observe(self, seat):
        return {"left": self.left}

    def actions(self, seat):
        return [1, 2]

    def apply(self, seat, action):
        self.left -= action

    def over(self):
        return self.left <= 0

    def result(self, seat):
        return Result(-self.steps, solved=self.left == 0, detail="it went too far")

    def draw(self, seat):
        return f"left {self.left}"

"""


class GameWorkspace(base.Workspace):
    def game(self, changes="", folder="walk"):
        """`changes` go at the end of the class, where they replace its members. Returns the game's path."""
        self.write(f"{folder}/game.py", RULES + textwrap.indent(textwrap.dedent(changes).lstrip("\n"), "    "))
        return f"./{folder}"

    def line_of(self, text, file="walk/game.py"):
        lines = (self.folder / file).read_text().splitlines()
        return f"{file}:{max(number for number, line in enumerate(lines, 1) if text in line)}:"

    def agent(self, name, expression, before=""):
        return self.write(f"{name}.py", f"import arena.custom\n{before}\nclass A:\n"
                                        f"    def act(self, seen):\n        return {expression}\n")

    def standings(self, out):
        return json.loads(self.arena("leaderboard", out, "--format", "json").stdout)["standings"]
