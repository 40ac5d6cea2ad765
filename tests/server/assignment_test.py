"""`arena serve` on an assignment."""
import csv
import io
import json
import shutil
import tarfile
import unittest

from served import Served, ServedTest, bundled

LAB = """
title = "Lab"
game = "maze"
[[part]]
name = "paths"
on = "rect-5x5-multi:6"
points = 30
rule = "metrics"
metrics = { dfs = 10, bfs = 10, coloring = 10 }
[[part]]
name = "above"
on = "tri-4x4-multi:4"
points = 20
rule = "solved"
baseline = "starter"
[[part]]
name = "secret"
hidden = true
on = "rect-7x7:2"
points = 50
rule = "solved"
"""
LATE = "[late]\ndue = 2020-01-01T00:00:00Z\nper_day = 0.1\ncap = 0.5\n"
EXTENSIONS = '[extensions]\n"zoe@uni.example" = 2999-01-01T00:00:00Z\n"7" = 2999-01-01T00:00:00Z\n"nobody" = 1\n'
TWO_GAMES = """
[[part]]
name = "mouse"
game = "micromouse"
file = "mouse.py"
on = "classic:3"
points = 10
rule = "between"
weaker = "wall-follower"
stronger = "flood-fill"
[[part]]
name = "duel"
game = "flags"
file = "duel.py"
on = "standard:2"
against = ["random", "greedy"]
points = 10
"""
PERFECT = bundled("maze", "reference")


def archive_of(files):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        for file in files:
            entry = tarfile.TarInfo(file["name"])
            entry.size = len(file["text"].encode())
            archive.addfile(entry, io.BytesIO(file["text"].encode()))
    return packed.getvalue()


class Assignment(ServedTest):
    def grades(self, served, *arguments):
        graded = served.arena("grade", "cup.toml", *arguments, "--out", "graded", "--format", "csv")
        self.assertEqual(graded.returncode, 0, graded.stderr)
        heading, *rows = (line.split(",") for line in graded.stdout.splitlines())
        return [dict(zip(heading, row)) for row in rows]

    def test_a_student_sees_the_points_of_the_public_parts_as_they_will_be_graded_and_nothing_hidden(self):
        served = self.served(LAB)
        token = served.tokens[0]
        number, result = served.play(token, *served.starter("python"))
        self.assertEqual([(part["name"], part["out_of"]) for part in result["parts"]], [("paths", 30), ("above", 20)])
        self.assertEqual(result["parts"][1]["points"], 0)
        self.assertIn("coloring", result["parts"][0]["feedback"])
        self.assertEqual(served.play(served.tokens[1], "a.so", PERFECT)[1]["score_text"], "50 of 50")

        own = f"submissions/{number}"
        episodes = served.call(own + "/episodes", token)[1]
        self.assertEqual([one["part"] for one in episodes], ["paths"] * 6 + ["above"] * 4)
        self.assertEqual([served.call(f"{own}/episodes/{i}", token)[1].get("instance") for i in range(11)],
                         [one["instance"] for one in episodes] + [None])
        self.assertNotIn("7x7", json.dumps([served.call(route, token) for route in ["me", "tournament", "materials"]]))
        self.assertEqual([served.call(route)[0] for route in ["leaderboard", "final"]], [404, 404])
        self.assertEqual(served.admin("freeze").returncode, 2)

        served.admin("export", "lot")
        first, second = self.grades(served, "lot/submissions", "--roster", "lot/roster.csv")
        self.assertEqual([float(first[part["name"]]) for part in result["parts"]],
                         [part["points"] for part in result["parts"]])
        self.assertEqual(second["total"], "100")

    def test_the_export_carries_its_times_to_any_roster_and_the_roster_can_correct_them(self):
        served = self.served(LAB + LATE)
        number, _ = served.play(served.tokens[0], "a.so", PERFECT)
        self.assertTrue(served.call(f"submissions/{number}", served.tokens[0])[1]["late"])
        self.assertIn("10%", served.call("materials", served.tokens[0])[1]["notes"])
        served.admin("export", "lot")
        shutil.make_archive(served.path / "packed", "zip", served.path / "lot", "submissions")
        (served.path / "forgiven.csv").write_text("id,submitted\n000,2019-01-01T00:00:00Z\n")
        for download, roster, total in [("lot/submissions", "lot/roster.csv", "50"), ("packed.zip", "roster.csv", "50"),
                                        ("lot/submissions", "roster.csv", "50"), ("lot/submissions", None, "50"),
                                        ("lot/submissions", "forgiven.csv", "100")]:
            rows = self.grades(served, download, *(["--roster", roster] if roster else []))
            self.assertEqual(rows[0]["total"], total, (download, roster))

    def test_each_students_late_work_is_told_and_graded_by_the_same_policy(self):
        served = self.served(LAB, names=["late", "too late", "extended"])
        for token in served.tokens:
            for name in ["early.so", "later.so"]:
                served.play(token, name, PERFECT)
        served.kill()
        due = 1577836800
        served.change_ledger("UPDATE submissions SET received = ? WHERE file_name = 'early.so'", due + 600)
        for number, days in [(2, 2), (4, 4), (6, 4)]:
            served.change_ledger("UPDATE submissions SET received = ? WHERE id = ?", due + days * 86400, number)
        served.restart(LAB + LATE + 'grace_minutes = 15\ncutoff = 2020-01-04T00:00:00Z\n[extensions]\n"002" = 5\n')
        late, too_late, extended = (served.call("me", token)[1] for token in served.tokens)
        self.assertRegex(late["warning"], "2 days late, which costs 20%.* choose submission 1, which was on time")
        self.assertEqual([one["late"] for one in late["submissions"]], [True, False])
        self.assertIn("earns nothing", late["if_submitted_now"])
        self.assertIn("4 came after the cut-off and would earn nothing, so submission 3 still", too_late["warning"])
        self.assertEqual(served.post("submissions/4/choose", served.tokens[1])[0], 409)
        self.assertEqual((extended["entry"], extended["warning"], extended["due"][:10]), (6, None, "2020-01-06"))

        warnings = served.admin("export", "lot").stderr
        self.assertRegex(warnings, "late work counts.*: late\n")
        self.assertRegex(warnings, "after the cut-off.*: too late\n")
        self.assertEqual([row["total"] for row in self.grades(served, "lot/submissions", "--roster", "lot/roster.csv")],
                         ["80", "100", "100"])

    def test_an_extension_may_go_by_any_of_the_rosters_ids_and_is_for_one_student(self):
        served = Served(LAB + LATE + EXTENSIONS, ["other"])
        self.addCleanup(served.close)
        (served.path / "canvas.csv").write_text("Student,ID,SIS User ID,SIS Login ID,Section\n"
                                                "Zoe,1001,S1,zoe@uni.example,A\nBo,007,S2,bo,A\nCy,7,S3,cy,A\n")
        tokens = [row["token"] for row in csv.DictReader(served.admin("tokens", "canvas.csv").stdout.splitlines())]
        served.start()
        for token in tokens:
            served.play(token, "a.so", PERFECT)
        self.assertEqual([served.call("me", token)[1]["submissions"][0]["late"] for token in tokens],
                         [False, True, False])
        self.assertIn("'nobody', who is not in the class", served.admin("export", "lot").stderr)
        for roster in "canvas.csv", "lot/roster.csv":
            rows = self.grades(served, "lot/submissions", "--roster", roster)
            totals = {row["student"]: row["total"] for row in rows}
            self.assertEqual([totals[key] for key in ["1001", "007", "7"]], ["100", "50", "100"], roster)

    def test_due_dates_follow_the_roster_while_the_server_runs(self):
        served = self.served(LAB + LATE + EXTENSIONS, names=["Ann"])

        def enrol(rows):
            (served.path / "more.csv").write_text("id,name,email\n" + rows)
            return [row["token"] for row in csv.DictReader(served.admin("tokens", "more.csv").stdout.splitlines())]

        def years(*tokens):
            return [served.call("me", token)[1]["due"][:4] for token in tokens]

        [ann] = served.tokens
        self.assertEqual(years(ann), ["2020"])
        zoe, bo = enrol("z,Zoe,zoe@uni.example\n007,Bo,bo@uni.example\n")
        self.assertEqual(years(ann, zoe, bo), ["2020", "2999", "2999"])
        [cy] = enrol("7,Cy,cy@uni.example\n")
        self.assertEqual(years(zoe, bo, cy), ["2999", "2020", "2999"])

    def test_a_hidden_parts_own_file_is_in_the_starter_and_is_missed(self):
        served = self.served(LAB.replace("hidden = true", 'hidden = true\nfile = "big.py"').replace(
            "\npoints = 30", '\nfile = "small.py"\npoints = 30').replace("baseline", 'file = "small.py"\nbaseline'))
        token = served.tokens[0]
        [starter] = served.call("materials", token)[1]["starters"]
        self.assertEqual([file["name"] for file in starter["files"]], ["big.py", "small.py"])
        served.play(token, "work.tar", archive_of(starter["files"]))
        self.assertIsNone(served.call("me", token)[1]["warning"])
        served.play(token, "small.py", starter["files"][1]["text"].encode())
        self.assertIn("Submission 2 counts, and has no big.py", served.call("me", token)[1]["warning"])

    def test_changed_points_are_shown_after_a_restart(self):
        served = self.served(LAB)
        number, _ = served.play(served.tokens[0], "a.so", PERFECT)
        served.restart(LAB.replace("points = 20", "points = 25"))
        self.assertEqual(served.played(served.tokens[0], number)["points"], 55)

    def test_parts_of_two_games_with_references_and_rivals_give_what_grading_gives(self):
        served = self.served(TWO_GAMES)
        token = served.tokens[0]
        materials = served.call("materials", token)[1]
        self.assertEqual([rules["game"] for rules in materials["rules"]], ["micromouse", "flags"])
        [starter] = materials["starters"]
        number, result = served.play(token, "work.tar", archive_of(starter["files"]))
        self.assertEqual(result["episodes"], 3 + 2 * 2 * 2)
        episodes = served.call(f"submissions/{number}/episodes", token)[1]
        self.assertEqual({(one["game"], *one.get("against", [])) for one in episodes},
                         {("micromouse",), ("flags", "random"), ("flags", "greedy")})
        self.assertEqual(sorted(one["position"] for one in episodes), list(range(11)))
        _, tried = served.play(token, "work.tar", archive_of(starter["files"]), "tries")
        self.assertEqual(tried["episodes"], 3 + 2 * 2)
        half = served.play(served.tokens[1], "work.tar", archive_of(starter["files"][:1]))[1]
        self.assertEqual((half["missing_files"], half["build_error"]), (["mouse.py"], None))
        self.assertEqual(half["points"], result["parts"][1]["points"])

        served.admin("export", "lot")
        self.assertEqual([float(row["total"]) for row in self.grades(served, "lot/submissions")],
                         [result["points"], half["points"]])
        self.assertGreater(half["points"], 0)


if __name__ == "__main__":
    unittest.main()
