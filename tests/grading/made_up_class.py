#!/usr/bin/env python3
"""Grades a made-up class with disguised copies in it, and says how many of them similar.csv finds.

An honest student makes the choices that an assignment leaves open, each by itself and mostly the popular way, so some
make the same ones by chance. A copy has the choices of its source, who is neither the starter nor the textbook.
"""
import argparse
import csv
import os
import random
import re
import subprocess
import tempfile
from itertools import cycle, permutations
from pathlib import Path
from string import Template

from support import ARENA, HERE, starter

WORTH_A_LOOK = 0.5
ORDERS = {0: 60, 1: 15, 2: 15, 3: 5, 4: 5}
COMPASSES = {"".join(order): 1 for order in permutations("0123")} | {"0123": 14, "0231": 6, "0213": 6, "1032": 3}
# How popular each value of each choice is. The most popular ones together are the textbook's method.
CHOICES = {
    "maze": {
        "dfs_style": {2: 50, 1: 35, 0: 15}, "dfs_order": ORDERS, "dfs_backward": {0: 80, 1: 20},
        "bfs_order": ORDERS, "bfs_backward": {0: 70, 1: 30}, "bug": {0: 85, 1: 5, 2: 5, 3: 5},
        "colour": {0: 65, 1: 35}, "colour_from_start": {0: 60, 1: 40}, "colour_sorted": {1: 55, 0: 45},
        "colour_style": {0: 60, 1: 40}, "colour_order": ORDERS},
    "micromouse": {
        "order": COMPASSES, "taste": {0: 35, 1: 25, 2: 15, 3: 15, 4: 10}, "long_first": {1: 70, 0: 30},
        "trips": {1: 75, 2: 25}, "home_careful": {0: 60, 1: 40}, "race_careful": {1: 70, 0: 30}},
}
# The one choice that a tweaked copy makes otherwise.
TWEAKS = {"maze": ["colour", "bfs_backward"], "micromouse": ["trips", "race_careful"]}
SETS = {"maze": ["rect-20x10-multi", "tri-20x10-multi"], "micromouse": ["classic"]}
DISGUISES = ["renamed", "reordered", "padded", "ported", "tweaked"]


def program(game, choices, language="py"):
    return Template((HERE / f"made_up/{game}.{language}.in").read_text()).substitute(choices)


def renamed(code):
    return re.sub(r"\b(Solver|Mouse|trail|parent|waiting|chosen|side|search|known|heading|legs)\b", r"my_\1_2", code)


def reordered(code):
    head, *methods = code.split("    def ")
    return head + "".join(f"    def {method.rstrip()}\n\n" for method in reversed(methods))


def padded(code):
    return re.sub(r"(    def .*:\n)", r"\1        # Spare.\n        unused = [0] * 3\n        unused.pop()\n", code)


def disguised(game, choices, disguise, chance):
    """The copy's extension and code."""
    if disguise == "ported":
        return "cpp", program(game, choices, "cpp")
    if disguise == "tweaked":
        key = chance.choice(TWEAKS[game])
        choices = {**choices, key: next(value for value in CHOICES[game][key] if value != choices[key])}
    return "py", {"reordered": reordered, "padded": padded}.get(disguise, renamed)(program(game, choices))


def make_class(folder, game, students, copies, seed):
    """Returns the disguise of each pair of a copy and its source."""
    chance = random.Random(f"{game} {seed}")
    names = [f"s{number:04}" for number in chance.sample(range(students), students)]
    textbook = {key: max(values, key=values.get) for key, values in CHOICES[game].items()}
    crash = "class Agent:\n    def act(self, seen):\n        raise NotImplementedError\n"
    common = [starter(game)] * (students * 8 // 100) + [program(game, textbook)] * (students * 15 // 100)
    files = {f"{names.pop()}.py": code for code in common + [crash] * (students * 4 // 100)}

    honest = {}
    while len(names) > copies:
        name = names.pop()
        honest[name] = {key: chance.choices(list(values), values.values())[0] for key, values in CHOICES[game].items()}
        files[f"{name}.py"] = program(game, honest[name])
    truth = {}
    sources = chance.sample([name for name in honest if honest[name] != textbook], copies)
    for name, source, disguise in zip(names, sources, cycle(DISGUISES)):
        extension, files[name] = disguised(game, honest[source], disguise, chance)
        files[f"{name}.{extension}"] = files.pop(name)
        truth[frozenset((name, source))] = disguise

    (folder / "class").mkdir(parents=True, exist_ok=True)
    for name, code in files.items():
        (folder / "class" / name).write_text(f"{'#' if name.endswith('py') else '//'} By {name}\n{code}")
    return truth


def assignment(game, instances, seed):
    sets = [f"{name}:{instances // len(SETS[game])}" for name in SETS[game]]
    return f'game = "{game}"\nseed = {seed}\n[[part]]\nname = "all"\non = {sets}\npoints = 10\nrule = "solved"\n'


def read_pairs(out):
    with open(out / "similar.csv", newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def pair_of(row):
    return frozenset((row["student_a"], row["student_b"]))


def report(rows, truth):
    flagged = [row for row in rows if float(row["similarity"]) >= WORTH_A_LOOK]
    for title, chosen in (f"from {WORTH_A_LOOK} up", flagged), (f"the first {len(truth)}", rows[:len(truth)]):
        right = sum(pair_of(row) in truth for row in chosen)
        print(f"{title}: precision {right}/{len(chosen)}, recall {right}/{len(truth)}")
    false = [row for row in flagged if pair_of(row) not in truth]
    print(f"honest pairs flagged: {len(false)}, of which",
          sum(row["identical"] == row["compared"] for row in false), "play identically")
    places = {pair_of(row): f"place {place}, {row['similarity']}" for place, row in enumerate(rows, 1)}
    for pair, disguise in truth.items():
        print(f"  {disguise}: {places.get(pair, 'not listed')}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CHOICES)
    for name, default in ("students", 100), ("copies", 10), ("instances", 12), ("seed", 1):
        parser.add_argument(f"--{name}", type=int, default=default)
    parser.add_argument("--keep", type=Path, help="the folder to work in")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        truth = make_class(folder, given.game, given.students, given.copies, given.seed)
        (folder / "lab.toml").write_text(assignment(given.game, given.instances, given.seed))
        subprocess.run([ARENA, "grade", "lab.toml", "class", "--out", "out"], cwd=folder, check=True,
                       stdout=subprocess.DEVNULL)
        print(f"{given.game}, seed {given.seed}: {sum(os.times()[2:4]):.1f} CPU-seconds")
        report(read_pairs(folder / "out"), truth)


if __name__ == "__main__":
    main()
