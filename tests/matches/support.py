"""A game in which every seat names a number at once, and the highest wins. An agent's strength is then its number."""

import importlib.util
import json
from pathlib import Path

_spec = importlib.util.spec_from_file_location("python_support", Path(__file__).parents[1] / "python/support.py")
base = importlib.util.module_from_spec(_spec)
_spec.loader.exec_module(base)
ROOT, ARENA = base.ROOT, base.ARENA

RULES = """\
from arena.game import Game, Result


class Bids(Game):
    name = "bids"
    seats = (2, 4)
    scores = (0, 200)
    settings = {"luck": 0}

    def start(self, instance):
        self.totals, self.still_in = [0] * self.seats, list(range(self.seats))

    def briefing(self, seat):
        return {"secret": f"for {seat}"}

    def to_move(self):
        return self.still_in

    def observe(self, seat):
        return {"totals": self.totals}

    def actions(self, seat):
        return list(range(10))

    def apply(self, seat, action):
        self.totals[seat] += action + self.random.randint(0, self.settings["luck"])

    def forfeit(self, seat):
        self.still_in.remove(seat)
        return True

    def over(self):
        return self.steps == 2

    def result(self, seat):
        return Result(self.totals[seat])

    def draw(self, seat):
        return f"seat {seat} sees {self.totals}"
"""

AGENT = """\
#include <arena/custom.hpp>
using namespace arena::custom;
struct Bidder {
  int bid;
  explicit Bidder(const Briefing& briefing) : bid(briefing.params.number("bid")) {}
  Json act(const Json&) { return bid; }
};
ARENA_AGENT(Bidder)
"""


class MatchWorkspace(base.Workspace):
    def setUp(self):
        super().setUp()
        self.write("bids/game.py", RULES)
        self.write("bidder.cpp", AGENT)

    @staticmethod
    def bidders(**bids):
        return [f"{name}=bidder.cpp" for name in bids] + [f"--param={name}.bid={bid}" for name, bid in bids.items()]

    def script(self, path, expression):
        return self.write(path, "import arena.custom\nclass A:\n"
                                "    def __init__(self, briefing): self.briefing = briefing\n"
                                f"    def act(self, seen): return {expression}\n")

    def table(self, out):
        """The standings, without what varies from run to run."""
        rows = json.loads(self.arena("leaderboard", out, "--format", "json").stdout)["standings"]
        return {row.pop("agent"): {**row, "cpu_seconds": None} for row in rows}

    def run_bids(self, *arguments, out="out", status=0):
        self.arena("run", "./bids", *arguments, "--out", out, status=status)
        return self.table(out)

    @staticmethod
    def results(table):
        return {name: (row["wins"], row["draws"], row["losses"]) for name, row in table.items()}
