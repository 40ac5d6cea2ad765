"""A release's run folders open whole, replay, resume and merge.

freeze.py made each of tournaments/runs/ with `arena run NAME.toml`, and tournaments/shards/ with `--shard`. Beside each
database is what the release's `arena leaderboard` printed for it.
"""
import contextlib
import itertools
import os
import shutil
import signal
import sqlite3

from support import (LISTINGS, PROGRAM, RETRIED, FrozenTest, episodes_in, execute, files_in, load, parse, results,
                     without)

RUNS = ["maze", "micromouse", "minesweeper", "mms", "sharded"]
#: Takes from root the right to write wherever it likes.
BOUND_BY_MODES = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
KILLER = """
#define _GNU_SOURCE
#include <dlfcn.h>
#include <signal.h>
#include <stdlib.h>
#include <unistd.h>
ssize_t pwrite64(int file, const void* bytes, size_t size, off64_t at) {
  static int writes;
  if (++writes == atoi(getenv("LAST_WRITE"))) raise(SIGKILL);
  return ((ssize_t (*)(int, const void*, size_t, off64_t))dlsym(RTLD_NEXT, "pwrite64"))(file, bytes, size, at);
}
"""


class Reading(FrozenTest):
    """Of every run folder in the release, those of its course and its server too."""

    def setUp(self):
        super().setUp()
        self.runs = sorted(file.parent for file in self.path.rglob("run.sqlite"))
        self.assertTrue(self.runs)

    def assert_listings_hold(self, *prefix):
        for run in self.runs:
            for name in filter(lambda name: (run / name).exists(), LISTINGS):
                with self.subTest(str(run.relative_to(self.path) / name)):
                    printed = execute(*prefix, PROGRAM, "leaderboard", run, *LISTINGS[name]).stdout
                    self.assert_still_holds(parse(name, printed), load(run / name))

    def assert_unchanged(self):
        now, then = files_in(self.path), files_in(self.frozen)
        self.assertEqual([name for name in {*now, *then} if now.get(name) != then.get(name)], [])

    def test_they_open_whole_and_stay_as_they_were(self):
        self.assert_listings_hold()
        self.assert_unchanged()

    def test_they_open_from_a_read_only_place(self):
        execute("chmod", "-R", "a-w", self.path)
        self.addCleanup(execute, "chmod", "-R", "u+w", self.path)
        execute(*BOUND_BY_MODES, "touch", self.runs[0] / "probe", status=1)
        self.assert_listings_hold(*BOUND_BY_MODES)

    def test_every_episode_replays_to_its_outcome(self):
        for run in self.runs:
            for episode in load(run / "episodes.json"):
                self.arena("replay", run, episode["agent"], episode["instance"], "--verify")
        self.assert_unchanged()

    def test_the_report_shows_every_entrant(self):
        for run in self.runs:
            page = self.arena("leaderboard", run, "--format", "html").stdout
            self.assertTrue(page.rstrip().endswith("</html>"), f"the report of {run} is cut short")
            for agent in {episode["agent"] for episode in load(run / "episodes.json")}:
                self.assertTrue(f'"{agent}"' in page, f"the report of {run} lacks {agent}")


class GoingOn(FrozenTest):
    part = "tournaments"

    def test_the_same_command_plays_nothing_new(self):
        for name in RUNS:
            with self.subTest(name):
                notes = self.arena("run", f"{name}.toml").stderr
                self.assert_not_played_again(f"runs/{name}")
                if not RETRIED & {episode["verdict"] for episode in load(self.frozen / f"runs/{name}/episodes.json")}:
                    self.assertIn("every episode was already played", notes)

    def test_a_new_entrant_meets_the_same_hidden_set(self):
        self.arena("run", "minesweeper.toml", "twin=agents/minesweeper-starter.py")
        played = episodes_in(self.path / "runs/minesweeper")
        twin, starter = ([one for one in played if one["agent"] == name] for name in ("twin", "starter"))
        self.assertEqual(without(twin, "agent", "cpu_seconds"), without(starter, "agent", "cpu_seconds"))

    def test_a_kill_at_any_write_of_the_migration_loses_nothing(self):
        (self.path / "killer.c").write_text(KILLER)
        execute("cc", "-shared", "-fPIC", "killer.c", "-o", "killer.so", "-ldl", folder=self.path)
        run, versions = self.path / "runs/maze", set()
        for write in itertools.takewhile(lambda _: max(versions, default=1) == 1, itertools.count(1, 3)):
            shutil.rmtree(run)
            shutil.copytree(self.frozen / "runs/maze", run)
            execute(PROGRAM, "merge", run, "--out", run, folder=self.path, status=-signal.SIGKILL,
                    LD_PRELOAD=str(self.path / "killer.so"), LAST_WRITE=str(write))
            self.assert_still_holds(episodes_in(run), load(run / "episodes.json"))
            with contextlib.closing(sqlite3.connect(run / "run.sqlite")) as store:
                versions.update(store.execute("PRAGMA user_version").fetchone())
        self.assertGreater(write, 10)
        self.assertEqual(len(versions), 2)

    def assert_shards_merge(self):
        self.arena("merge", "shards/1", "shards/2", "--out", "merged")
        self.assertEqual(results(episodes_in(self.path / "merged")),
                         results(load(self.frozen / "runs/sharded/episodes.json")))

    def test_shards_merge_into_the_whole_run(self):
        self.assert_shards_merge()

    def test_an_old_shard_merges_with_a_new_one(self):
        shutil.rmtree(self.path / "shards/2")
        self.arena("run", "sharded.toml", "--shard", "2/2", "--out", "shards/2")
        self.assert_shards_merge()
