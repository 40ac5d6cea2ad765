"""The shipped assignments give the bundled agents the grades that their comments promise."""
from support import ASSIGNMENTS, GradingTest, bundled, read_grades


class ShippedAssignments(GradingTest):
    def grades(self, game, *agents):
        for agent in agents:
            self.write(f"in/{agent}.so", bundled(game, agent))
        self.write("secret", "0123456789abcdef" * 2)
        self.write("lab.toml", (ASSIGNMENTS / f"{game}.toml").read_text().replace('accept = [', 'accept = ["binary", '))
        self.grade("in", "--secret-file", "secret")
        return read_grades(self.folder / "out")

    def test_each_requires_source(self):
        for game, agent in ("maze", "reference"), ("micromouse", "flood-fill"), ("minesweeper", "probability"):
            self.write("mine.so", bundled(game, agent))
            self.arena("grade", ASSIGNMENTS / f"{game}.toml", "mine.so", "--public", "--out", "out")
            self.assertEqual(self.totals(), {"mine": ("0", "build_error")})

    def test_maze(self):
        self.assertEqual(self.grades("maze", "reference")["reference"]["total"], "100")

    def test_micromouse(self):
        grades = self.grades("micromouse", "flood-fill", "wall-follower")
        self.assertEqual(grades["flood-fill"]["total"], "100")
        self.assertEqual(grades["wall-follower"]["total"], "0")

    def test_minesweeper(self):
        grades = self.grades("minesweeper", "probability", "single-point", "random")
        self.assertEqual(grades["probability"]["total"], "100")
        self.assertEqual(grades["random"]["total"], "0")
        self.assertEqual(grades["single-point"]["total"], grades["single-point"]["logic"])
        self.assertTrue(0 < float(grades["single-point"]["logic"]) < 40)
