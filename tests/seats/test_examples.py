"""The example games for several seats, as their users meet them."""

import json
import unittest

from support import ROOT, Table

GAMES = ROOT / "tournaments/games"


class Examples(Table):
    def ranking(self, *arguments):
        self.assert_no_fault(self.play(*arguments))
        standings = json.loads(self.arena("leaderboard", self.out, "--format", "json").stdout)["standings"]
        return [row["agent"] for row in standings]

    def test_connect_fours_agents_rank_by_how_far_they_look(self):
        self.assertEqual(self.ranking(GAMES / "connect-four", "random", "blocker", "searcher", "--on", "openings:8"),
                         ["searcher", "blocker", "random"])

    def test_among_four_light_cycles_the_one_that_claims_room_is_first(self):
        ranking = self.ranking(GAMES / "light-cycles", "random", "other=random", "hugger", "claimer",
                               "--set", "seats=4", "--on", "pillars:4")
        self.assertEqual(ranking[:2], ["claimer", "hugger"])


if __name__ == "__main__":
    unittest.main()
