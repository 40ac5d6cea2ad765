"""Grades a class whose grades are known, on a machine that misbehaves.

Each student's grade must be the known one, or be withheld and named on stderr, and one undisturbed run must then give
every known grade. A seed fixes what a round does, though not the moments at which it lands. For a long campaign:

    python3 tests/blame/test_campaign.py --rounds 500 --seed 1000
"""
import argparse
import os
import random
import resource
import shutil
import signal
import subprocess
import sys
import time
import unittest
from collections import Counter

from mishaps import (PATHS_ONLY, RIGHT, RIGHT_PROGRAM, BlameTest, acting, can_mount, descendants, on_small_disk, send,
                     totals_in, with_hard_limit)

IN_THREADS = """for _ in range(8):
    worker = threading.Thread(target=lambda: sum(range(100_000)))
    worker.start()
    worker.join()"""
CLASS = {
    "plugin.so": (RIGHT, "10", "graded"),
    "program.cpp": (RIGHT_PROGRAM, "10", "graded"),
    "dozer.py": (acting("time.sleep(0.04)"), "10", "graded"),
    "threads.py": (acting(IN_THREADS), "10", "graded"),
    # It only reserves the memory: on a virtual machine, to touch so much can take the whole time limit.
    "heavy.py": (acting("bytes(120 << 20)"), "10", "graded"),
    "writer.py": (acting('open(os.environ["TMPDIR"] + "/notes", "wb").write(bytes(1 << 20))'), "10", "graded"),
    "paths.py": (PATHS_ONLY, "4", "graded"),
    "sleeper.py": (acting("time.sleep(9 if maze.size() == 63 else 0)"), "6", "graded"),
    "raiser.py": (acting("raise ValueError"), "0", "graded"),
    "quitter.py": (acting("signal.raise_signal(signal.SIGTERM)"), "0", "graded"),
    "typo.py": ("print(input()", "0", "build_error"),
    "broken.c": ("int main() { return x; }", "0", "build_error")}
KNOWN = {name.partition(".")[0]: tuple(grade) for name, (_, *grade) in CLASS.items()}
LIMITS = [(resource.RLIMIT_AS, 100 << 20, 900 << 20), (resource.RLIMIT_DATA, 20 << 20, 200 << 20),
          (resource.RLIMIT_FSIZE, 4 << 10, 1 << 20), (resource.RLIMIT_NOFILE, 10, 40), (resource.RLIMIT_CPU, 1, 2),
          (resource.RLIMIT_STACK, 128 << 10, 4 << 20)]


class Campaign(BlameTest):
    seeds = range(14)

    def start(self, submissions="class", **options):
        return self.start_grading(submissions, "--layout", "folder", "--jobs", str(self.dice.randint(1, 3)), **options)

    def strike_while_running(self, strike, most, longest_gap):
        grading = self.start()
        for _ in range(most):
            time.sleep(self.dice.uniform(0, longest_gap))
            if grading.poll() is not None:
                break
            strike(grading.pid, descendants(grading.pid))
        return [grading]

    def kills(self):
        number = self.dice.choice([signal.SIGKILL] * 3 + [signal.SIGTERM])

        def kill(referee, others):
            if others:
                send(referee if self.dice.random() < 0.01 else self.dice.choice(others), number)
        return self.strike_while_running(kill, 200, self.dice.choice([0.01, 0.05, 0.2]))

    def pauses(self):
        def pause(referee, others):
            everyone = [referee, *others]
            chosen = everyone if self.dice.random() < 0.2 else [self.dice.choice(everyone)]
            for process in chosen:
                send(process, signal.SIGSTOP)
            time.sleep(self.dice.uniform(0.2, 0.7))
            for process in chosen:
                send(process, signal.SIGCONT)
        return self.strike_while_running(pause, 3, 0.3)

    def load(self):
        core = {self.dice.choice(sorted(os.sched_getaffinity(0)))}
        spin = "import time\nend = time.monotonic() + 2\nwhile time.monotonic() < end: pass"
        spinner = subprocess.Popen([sys.executable, "-c", spin], preexec_fn=lambda: os.sched_setaffinity(0, core))
        niceness = self.dice.randint(3, 12)
        grading = self.start(preexec_fn=lambda: (os.sched_setaffinity(0, core), os.nice(niceness)))
        spinner.wait()
        return [grading]

    def full_disk(self):
        if not can_mount():
            return [self.start(preexec_fn=with_hard_limit(resource.RLIMIT_FSIZE, self.dice.randrange(1 << 17)))]
        folder = self.folder / self.dice.choice(["temporary", "temporary", "out", ".cache"])
        folder.mkdir(exist_ok=True)
        return [self.start(before=on_small_disk(folder, int(2 ** self.dice.uniform(2, 10.5))))]

    def tight_limit(self):
        which, least, most = self.dice.choice(LIMITS)
        return [self.start(preexec_fn=with_hard_limit(which, self.dice.randint(least, most)))]

    def damage(self):
        self.finish(self.start(), 0)
        for path in sorted([*self.folder.glob("out/parts/*/run.sqlite"), *self.folder.glob(".cache/arena/*/*")]):
            content = bytearray(path.read_bytes())
            # A change to SQLite's header can make it another program's file, which is refused and left alone.
            used = [at for at in range(100, len(content)) if any(content[at:at + 4])]
            if used and (path.suffix or self.dice.random() < 0.2):
                for at in self.dice.sample(used, self.dice.randint(1, 3)):
                    content[at] ^= 1 << self.dice.randrange(8)
                path.write_bytes(content)
        return [self.start()]

    def second_grading(self):
        self.hand_in("other")
        first = self.start()
        time.sleep(self.dice.uniform(0, 0.4))
        return [first, self.start("other")]

    def hand_in(self, folder):
        shutil.rmtree(self.folder / folder, ignore_errors=True)
        names = self.dice.sample(sorted(CLASS), 3)
        for name in names:
            self.write(f"{folder}/{name}", CLASS[name][0])
        return {name.partition(".")[0] for name in names}

    def outcome_of(self, grading):
        out, err = grading.communicate()
        totals = totals_in(out)
        withheld = [name for name in totals if totals[name] != KNOWN[name]]
        for name in withheld:
            self.assertEqual(totals[name], ("", "withheld"), f"{name}: {err}")
            self.assertIn(name, err)
        if not totals:
            self.assertTrue(grading.returncode < 0 or (grading.returncode > 0 and err), grading.returncode)
            return "no grades"
        self.assertTrue(grading.returncode < 0 or grading.returncode == (3 if withheld else 0), err)
        return "some withheld" if withheld else "all right"

    def play_round(self, mishap):
        students = self.hand_in("class")
        for stale in ["out"] + [".cache"] * (self.dice.random() < 0.3):
            shutil.rmtree(self.folder / stale, ignore_errors=True)
        outcomes = [self.outcome_of(grading) for grading in mishap()]
        if (self.folder / "out/grades.csv").exists():
            for name, grade in self.totals().items():
                self.assertIn(grade, [KNOWN[name], ("", "withheld")], name)
        self.assertEqual(self.finish(self.start(), 0)[0], {name: KNOWN[name] for name in students})
        self.assertFalse(any((self.folder / "temporary").iterdir()))
        return outcomes[0]

    def test_each_grade_is_right_or_withheld(self):
        self.write("lab.toml", "wall_limit = 0.4\n" + self.read("lab.toml").replace("9x7:2", "9x7:1"))
        (self.folder / "temporary").mkdir()
        self.environment["TMPDIR"] = str(self.folder / "temporary")
        mishaps = [self.kills, self.pauses, self.load, self.full_disk, self.tight_limit, self.damage,
                   self.second_grading]
        seen = Counter()
        for seed in self.seeds:
            self.dice = random.Random(seed)
            mishap = mishaps[seed % len(mishaps)]
            with self.subTest(mishap.__name__, seed=seed):
                seen[f"{mishap.__name__}: {self.play_round(mishap)}"] += 1
        print(*(f"{count:4} {what}" for what, count in sorted(seen.items())), sep="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--rounds", type=int, default=len(Campaign.seeds))
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    Campaign.seeds = range(asked.seed, asked.seed + asked.rounds)
    unittest.main(argv=sys.argv[:1])
