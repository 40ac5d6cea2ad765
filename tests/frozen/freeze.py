"""Records what a release does, for the tests beside this file.

    ARENA_PROGRAM=CHECKOUT/build/bin/arena python3 freeze.py CHECKOUT v2

CHECKOUT is a built clone of the release. The new folder starts with the inputs: copy INPUTS from the last release's,
and add whatever the new one can do. Agents are source or Python, whose fingerprints are the same on every machine.
Afterwards check with `strings` that no file names a path of your machine. The secrets and tokens guard nothing.
"""
import json
import shutil
import sys
from pathlib import Path

from support import (GRADE, LISTINGS, admin, arena, digest_of, eventually, files_in, flags_of, listed_under, load,
                     serving)

INPUTS = ["tournaments/*.toml", "tournaments/agents", "tournaments/instances", "course/lab.toml", "course/roster.csv",
          "course/download", "cup/cup.toml", "cup/roster.csv", "cup/uploads"]
DERIVED = ["report.html", "summary.html", ".lock", "progress"]
UPLOADS = [("s1", "starter.py"), ("s2", "broken.py"), ("s3", "starter.py"), ("s1", "solver.py"), ("s2", "work.zip")]

# The odd sizes reach the generators' special cases: no room for a goal, no island, and boards that need repair.
SIZES = ["classic", "halfsize", "12x8", "5x5", "4x7", "2x6"]
LEVELS = ["beginner", "beginner8", "intermediate", "expert", "20x10/30"]
SETS = {
    "maze": [*(f"{tiling}-{size}{routes}:3" for tiling in ("rect", "tri") for size in ("20x10", "3x4")
               for routes in ("", "-multi")), "rect-1x5:3", "edge-cases:7"],
    "micromouse": [f"{size}{goal}:3" for size in SIZES for goal in ("", "-anygoal")],
    "minesweeper": [*(f"{level}{kind}:3" for level in LEVELS for kind in ("", "-noguess", "-logic")),
                    "12x12/50-noguess:2", "beginner:3 --set first_click=opening",
                    "beginner:3 --set first_click=unprotected"],
    "mms": [f"{size}:3" for size in SIZES],
    "flags": ["standard:3", "9x9/15:3"],
}
KEYS = ["", " --seed 7", " --secret-file tournaments/secret"]


def write_json(path, value):
    path.write_text(json.dumps(value, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


def freeze_sdk(checkout, release):
    for source, name in ("sdk/python/arena", "python/arena"), ("proto", "proto"):
        shutil.copytree(checkout / source, release / name, ignore=shutil.ignore_patterns("__pycache__", "*.txt"))


def freeze_tournaments(folder):
    for file in sorted(folder.glob("*.toml")):
        arena("run", file.name, folder=folder)
    for shard in 1, 2:
        arena("run", "sharded.toml", "--shard", f"{shard}/2", "--out", f"shards/{shard}", folder=folder)


def freeze_cup(cup):
    (cup / "tokens.csv").write_text(admin(cup, "tokens", "roster.csv"))
    tokens = {row["id"]: row["token"] for row in load(cup / "tokens.csv")}
    with serving(cup) as site:
        for who, name in UPLOADS:
            site.call(f"submissions?name={name}", tokens[who], (cup / "uploads" / name).read_bytes())
            site.wait_until_played(tokens[who])
        admin(cup, "revoke", "s4")
        admin(cup, "close")
        admin(cup, "release")
        eventually(lambda: site.call("final")[0] == 200)
        answers = {"": {route: site.get(route) for route in ("tournament", "leaderboard", "final")}}
        for who in sorted(dict(UPLOADS)):
            me = site.get("me", tokens[who])
            routes = [f"submissions/{one['id']}{rest}" for one in me["submissions"]
                      for rest in ("", "/episodes", "/episodes/0")]
            answers[who] = {"me": me, **{route: site.get(route, tokens[who]) for route in routes}}
    write_json(cup / "answers.json", answers)
    admin(cup, "export", "exported")


def freeze(checkout, release):
    if (release / "flags.json").exists():
        sys.exit(f"{release} is frozen already, and never changes")
    if missing := [pattern for pattern in INPUTS if not any(release.glob(pattern))]:
        sys.exit(f"{release} lacks {', '.join(missing)}: copy them from the last release")
    freeze_sdk(checkout, release)
    freeze_tournaments(release / "tournaments")
    arena(*GRADE, folder=release / "course")
    freeze_cup(release / "cup")
    for part in "tournaments", "course", "cup":
        for name in files_in(release / part):
            path = release / part / name
            if path.name in DERIVED:
                path.unlink()
            if path.name == "run.sqlite":
                for listing in LISTINGS if path.parents[1].name == "runs" else ["episodes.json"]:
                    (path.parent / listing).write_text(arena("leaderboard", path.parent, *LISTINGS[listing]).stdout)
    commands = [f"{game} {generated}{key}" for game in SETS for generated in SETS[game] for key in KEYS]
    write_json(release / "generators.json", {command: digest_of(command, release) for command in commands})
    write_json(release / "flags.json", {command: flags_of(command) for command in listed_under("Commands")})


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    freeze(Path(sys.argv[1]).resolve(), Path(sys.argv[2]).resolve())
