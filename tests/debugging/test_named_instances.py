import json
import re
import sqlite3
import unittest
from contextlib import closing

from support import ROOT, Desk

SETS = {"micromouse": ("flood-fill", "classic"), "mms": ("flood-fill", "12x8"),
        "minesweeper": ("random", "20x10/30"), "maze": ("reference", "edge-cases")}


def results(episodes):
    return [{key: value for key, value in episode.items() if key != "cpu_seconds"} for episode in episodes]


class NamedInstances(Desk):
    def test_a_printed_name_plays_that_instance_of_the_whole_set(self):
        for game, (agent, generator) in SETS.items():
            with self.subTest(game):
                whole = self.episodes(game, agent, "--on", f"{generator}:3", "--seed", "5")
                alone = self.episodes(game, agent, "--on", whole[2]["instance"], "--seed", "5")
                self.assertEqual(results(alone), results(whole[2:]))

    def test_generate_gives_the_same_file(self):
        self.arena("generate", "micromouse", "classic:7", "--out", "all")
        self.assertEqual(self.arena("generate", "micromouse", "classic-7"),
                         next((self.folder / "all").glob("classic-7.*")).read_text())

    def test_an_instance_is_played_once_however_often_it_is_named(self):
        sets = [f"--on={name}" for name in ("classic-7", "classic-2", "classic:2", "classic-7", "classic-1")]
        names = [episode["instance"] for episode in self.episodes("micromouse", "flood-fill", *sets)]
        self.assertEqual(sorted(names), ["classic-1", "classic-2", "classic-7"])

    def test_a_file_of_that_name_comes_first(self):
        self.write("classic-7", "no maze")
        self.assertIn("classic-7", self.arena("generate", "micromouse", "classic-7", status=2))

    def test_a_name_of_no_instance_is_bad_input(self):
        for name in "classic-0", "classic-", "classic-100000001", "clasic-7", "-7", "7":
            self.arena("run", "micromouse", "flood-fill", f"--on={name}", status=2)


class GamePages(Desk):
    def test_each_gives_the_limits_that_a_run_has(self):
        pages = list((ROOT / "docs/games").glob("*.md"))
        sets = {**SETS, "flags": ("random", "standard")}
        self.assertEqual({page.stem for page in pages}, set(sets))
        for page in pages:
            agent, generator = sets[page.stem]
            self.arena("run", page.stem, agent, "--on", f"{generator}:1", "--out", page.stem)
            with closing(sqlite3.connect(self.folder / page.stem / "run.sqlite")) as store:
                limits = json.loads(store.execute("SELECT json FROM conditions").fetchone()[0])
            stated = re.search(r"(\d+) s of CPU time, (\d+) s by the clock and (\d+) MiB", page.read_text())
            self.assertEqual(list(map(int, stated.groups())),
                             [limits[key] for key in ("cpu_seconds", "wall_seconds", "memory_mib")], page)


if __name__ == "__main__":
    unittest.main()
