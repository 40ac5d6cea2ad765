"""A damaged run folder is noticed, and never becomes a score."""
import json
import sqlite3
import unittest
from contextlib import closing

from mishaps import RIGHT, BlameTest

FULL = {"ann": ("10", "graded")}


class Damage(BlameTest):
    def setUp(self):
        super().setUp()
        self.write("ann.so", RIGHT)
        self.grade_undisturbed("ann.so")
        self.run_folder = self.folder / "out/parts/public"

    def change(self, sql):
        with closing(sqlite3.connect(self.run_folder / "run.sqlite")) as database, database:
            self.assertGreater(database.execute(sql).rowcount, 0)

    def test_a_change_to_any_column_of_a_record_is_played_again(self):
        for column, value in [("verdict", "'failed'"), ("score", 0.5), ("cpu_seconds", 9), ("metrics", "x''"),
                              ("detail", "'x'"), ("log", "x'00'"), ("log_spans", "x'00'"), ("actions", "x''"),
                              ("checksum", "NULL")]:
            with self.subTest(column):
                self.change(f"UPDATE records SET {column} = {value} WHERE instance = 1")
                totals, err = self.grade_undisturbed("ann.so")
                self.assertEqual(totals, FULL)
                self.assertIn("1 damaged record", err)
                self.assertIn("played 1 episode", err)

    def test_a_reader_shows_a_damaged_record_as_the_referees_error(self):
        self.change("UPDATE records SET score = 0 WHERE instance = 1")
        row = json.loads(self.arena("leaderboard", self.run_folder, "--format", "json").stdout)["standings"][0]
        self.assertEqual((row["score"], row["episodes"], row["faults"]), (1, 1, {"referee_error": 1}))
        failed = self.arena("replay", self.run_folder, "ann", "rect-3x3-multi-1", "--verify", status=1)
        self.assertIn("damaged", failed.stderr)

    def test_a_damaged_instance_or_list_of_them_is_made_again(self):
        for sql in ["UPDATE instance_data SET data = substr(data, 2)", "UPDATE lineup SET instance = 1",
                    "UPDATE lineup SET skip_reason = '' WHERE position = 0"]:
            with self.subTest(sql):
                self.change(sql)
                self.assertEqual(self.grade_undisturbed("ann.so")[0], FULL)
                self.arena("replay", self.run_folder, "ann", "rect-3x3-multi-1", "--verify")
                self.arena("replay", self.run_folder, "ann", "rect-3x3-multi-2", "--verify")

    def test_a_long_answer_is_kept_once_through_shards_and_played_again_if_it_is_damaged(self):
        command = ["run", "maze", "a=ann.so", "b=ann.so", "--on", "rect-90x90:2"]
        for shard in "12":
            self.arena(*command, "--shard", f"{shard}/2", "--out", shard)
        self.arena("merge", "1", "2", "--out", "run")
        self.run_folder = self.folder / "run"
        with closing(sqlite3.connect(self.run_folder / "run.sqlite")) as database:
            self.assertEqual(database.execute("SELECT count(*) FROM shared_actions").fetchone(), (2,))
        replay = ["replay", "run", "b", "rect-90x90-1", "--verify", "--format", "json"]
        self.arena(*replay)
        self.change("UPDATE shared_actions SET log = substr(log, 2)")
        self.arena(*replay, status=1)
        self.assertIn("4 damaged records", self.arena(*command, "--out", "run").stderr)
        self.arena(*replay)

    def test_a_ruined_file_is_set_aside_by_grade_and_by_a_fresh_run(self):
        self.write("out/parts/public/run.sqlite", "x" * 5000)
        self.assertEqual(self.grade_undisturbed("ann.so")[0], FULL)
        self.assertEqual(self.read("out/parts/public/damaged.sqlite"), "x" * 5000)

        self.write("run/run.sqlite", "x" * 5000)
        command = ["run", "maze", "ann.so", "--on", "rect-3x3:1", "--out", "run"]
        self.assertIn("--fresh", self.arena(*command, status=2).stderr)
        self.arena(*command, "--fresh")
        self.assertIn("already played", self.arena(*command).stderr)
        self.assertNotIn("already played", self.arena(*command, "--fresh").stderr)


if __name__ == "__main__":
    unittest.main()
