"""From a class's download to its gradebook."""
import re
import shlex

from support import LAB, PATHS_ONLY, RIGHT, TELLTALE, GradingTest, page_text, read_grades, zipped


class Gradebooks(GradingTest):
    def test_canvas_sheet_from_excel_is_filled_and_otherwise_untouched(self):
        self.write("lab.toml", LAB + "[late]\nflat = 0.25\n")
        self.write("download.zip", zipped({
            "один_LATE_1_50_agent.so": RIGHT, "two_2_51_agent.py": "import arena\ndef (",
            "stranger_9_52_agent.so": RIGHT,
            "four_4_53_work.zip": zipped({"work/agent.so": RIGHT}), "four_4_54_report.pdf": "%PDF"}))
        sheet = ("\ufeffStudent;ID;SIS User ID;Section;Quiz (7);Lab (8)\r\n    Points Possible;;;;5,00;10,00\r\n"
                 "Один;1;0001;A;4,5;{}\r\nTwo;2;0002;A;;{}\r\n\"Three; T\";3;0003;A;1;\r\nFour;4;0004;B;;EX\r\n")
        self.write("roster.csv", sheet.format("", "3"))
        summary = self.grade("download.zip", "--roster", "roster.csv", "--replace-grades").stdout
        self.assertEqual((self.folder / "out/gradebook.csv").read_bytes().decode(), sheet.format("7,5", "0"))
        self.assertEqual(self.totals(), {
            "один_1": ("7.5", "late"), "two_2": ("0", "build_error"), "Three; T_3": ("", "missing"),
            "four_4": ("10", "excused"), "stranger_9": ("10", "unmatched")})
        self.assertIn("four_4 = stranger_9 = один_1", summary)
        self.assertIn("SyntaxError", self.read("out/feedback/two_2.html"))

    def test_moodle_sheet_gives_the_time_and_caps_the_bonus(self):
        self.write("lab.toml", LAB + "[late]\ndue = 2027-03-01\ntime_zone = 'Europe/Berlin'\nper_day = 0.1\n"
                                     "[bonus]\npoints = [2]\n")
        self.write("in/A_1_assignsubmission_file/agent.so", RIGHT)
        self.write("in/B_2_assignsubmission_file/agent.so", RIGHT)
        sheet = ('Identifier,"Full name",Grade,"Maximum Grade","Last modified (submission)"\n'
                 '"Participant 1",A,{},10.00,"Monday, 1 March 2027, 11:59 PM"\n'
                 '"Participant 2",B,{},10.00,"Wednesday, 3 March 2027, 12:01 AM"\n')
        self.write("roster.csv", sheet.format("", ""))
        self.grade("in", "--roster", "roster.csv")
        self.assertEqual(self.totals(), {"A_1": ("12", "graded"), "B_2": ("9.6", "late")})
        self.assertEqual(self.read("out/gradebook.csv"), sheet.format("10", "9.6"))

    def test_lateness_counts_from_moodles_extension(self):
        self.write("lab.toml", LAB + "[late]\ndue = 2027-03-01T23:59:59\ntime_zone = 'UTC'\nper_day = 0.1\n")
        self.write("in/A_1_assignsubmission_file/agent.so", RIGHT)
        self.write("roster.csv", 'Identifier,Full name,Status,Grade,Last modified (submission)\nParticipant 1,A,'
                                 '"Submitted for grading - 1 hour late - Extension granted until: Monday, 8 March 2027,'
                                 ' 11:59 PM",,"Tuesday, 9 March 2027, 1:00 AM"\n')
        self.grade("in", "--roster", "roster.csv")
        self.assertEqual(self.totals(), {"A_1": ("9", "late")})

    def test_file_added_to_a_download_is_marked_late_or_warned_of(self):
        self.write("lab.toml", LAB + "[late]\nflat = 0.25\n")
        for name in "a_1_50_agent", "b_2_51_agent", "3_LATE", "4":
            self.write(f"in/{name}.so", RIGHT)
        self.assertEqual(re.findall(r"(\S+) was added", self.grade("in").stderr), ["4"])
        self.assertEqual(self.totals()["3"], ("7.5", "late"))

    def test_bad_file_name_in_the_download_stops_nobody(self):
        self.write("canvas.zip", zipped({"a_1_50_agent.so": RIGHT, f"b_2_51_{'я' * 124}.so": RIGHT}))
        self.grade("canvas.zip")
        self.assertEqual(self.totals(), {"a_1": ("10", "graded"), "b_2": ("10", "graded")})
        self.write("moodle.zip", zipped({"A_1_assignsubmission_file/agent.so": RIGHT,
                                         "B_2_assignsubmission_file/..\\agent.so": RIGHT,
                                         "B_2_assignsubmission_file/" + "deep/" * 300 + "notes.txt": ""}))
        self.grade("moodle.zip")
        self.assertEqual(self.totals(), {"A_1": ("10", "graded"), "B_2": ("10", "graded")})

    def test_unclear_column_is_refused_before_anything_is_played(self):
        self.write("a.so", RIGHT)
        self.write("roster.csv", "Student,ID,Section,Quiz (7),Project (8)\na,1,A,,\n")
        self.assertIn("--grade-column", self.grade("a.so", "--roster", "roster.csv", status=2).stderr)
        self.assertFalse((self.folder / "out/parts").exists())
        self.grade("a.so", "--roster", "roster.csv", "--grade-column", "project")
        self.assertIn("a,1,A,,10\n", self.read("out/gradebook.csv"))

    def test_hostile_names_stay_text(self):
        names = ["=cmd()", "<script>", "../x", "x"]
        listing = "".join(f"submission_{i}:\n  :submitters:\n  - :name: '{name}'\n" for i, name in enumerate(names))
        self.write("in/submission_metadata.yml", listing)
        for i in range(len(names)):
            self.write(f"in/submission_{i}/agent.so", RIGHT)
        self.grade("in")
        self.assertCountEqual(self.totals(), ["'=cmd()", "<script>", "../x", "x"])
        pages = list((self.folder / "out").rglob("*.html"))
        self.assertCountEqual([page.name for page in pages if page.parent.name == "feedback"],
                              ["cmd.html", "script.html", "x.html", "x~2.html"])
        for page in pages:
            self.assertNotIn("<script>", page.read_text())


class Feedback(GradingTest):
    def test_agent_cannot_carry_a_hidden_instance_into_its_feedback(self):
        self.write("spy.py", TELLTALE)
        shown = self.grade("spy.py")
        for text in shown.stdout, page_text(self.read("out/feedback/spy.html")):
            self.assertIn("saw 9 rooms", text)
            self.assertNotRegex(text + shown.stderr, r"63|9x7|[\0\x1b]")
        self.assertIn("saw 63 rooms", self.arena("replay", "out/parts/secret", "spy", "rect-9x7-1").stdout)

    def test_command_in_the_feedback_reproduces_the_failure(self):
        self.write("lab.toml", "seed = 5\ncpu_limit = 7\n" + LAB)
        self.write("mine.py", PATHS_ONLY)
        commands = re.findall(r"^ +arena (.*)$", self.grade("mine.py").stdout, re.MULTILINE)
        again = [self.arena(*shlex.split(command)).stdout for command in commands][-1]
        appeal = self.arena("replay", "out/parts/public", "mine", "rect-3x3-multi-1", "--verify").stdout
        self.assertIn("coloring: wrong", again)
        self.assertEqual(again, appeal)

    def test_student_without_the_hidden_files_gets_the_same_public_points(self):
        self.arena("generate", "maze", "rect-4x4:2", "--out", "private")
        self.write("lab.toml", LAB.replace('"rect-9x7:2"', '"private"'))
        self.write("mine.py", PATHS_ONLY)
        self.grade("mine.py")
        self.write("home/lab.toml", self.read("lab.toml"))
        self.grade("../mine.py", folder="home")
        self.assertEqual(read_grades(self.folder / "out")["mine"]["public"], "4")
        self.assertEqual(read_grades(self.folder / "home/out")["mine"],
                         {"student": "mine", "public": "4", "total": "4", "status": "graded"})


class GradingAgain(GradingTest):
    def test_only_what_changed_is_played_and_moved_grades_are_named(self):
        self.write("in/a.so", RIGHT)
        self.write("in/b.py", PATHS_ONLY)
        self.assertIn("played 8 episodes", self.grade("in").stderr)
        again = self.grade("in")
        self.assertIn("played 0 episodes", again.stderr)
        self.assertIn("No grade moved", again.stdout)

        self.write("lab.toml", LAB.replace('"dfs", "bfs", "coloring"', '"dfs"'))
        self.write("in/c.so", RIGHT)
        fixed = self.grade("in")
        self.assertIn("played 4 episodes", fixed.stderr)
        self.assertIn("2 grades moved:\n  b: 4 -> 6\n  c: no grade -> 10\n", fixed.stdout)

        (self.folder / "in/a.so").unlink()
        self.write("lab.toml", LAB.replace("hidden = true", ""))
        self.grade("in")
        self.assertCountEqual([page.name for page in (self.folder / "out/feedback").iterdir()], ["b.html", "c.html"])

    def test_single_and_public_runs_leave_the_classes_grades_alone(self):
        self.write("in/a.so", RIGHT)
        self.write("in/b.so", RIGHT)
        self.write("roster.csv", "id,grade\na,\nb,\n")
        for arguments in ["in", "--roster", "roster.csv"], ["in/a.so"], ["in", "--public"]:
            self.arena("grade", "lab.toml", *arguments)
        for folder, totals in ("lab", ["10", "10"]), ("lab/single", ["10"]), ("lab/public", ["6", "6"]):
            self.assertEqual([row["total"] for row in read_grades(self.folder / "grades" / folder).values()], totals)
        self.assertIn("gradebook.csv is from an earlier time", self.arena("grade", "lab.toml", "in").stderr)

    def test_merged_shards_leave_nothing_to_play(self):
        self.write("in/a.so", RIGHT)
        self.write("in/b.py", PATHS_ONLY)
        self.assertIn("--secret-file", self.grade("in", "--shard", "1/2", status=2).stderr)
        for shard in "12":
            self.arena("grade", "lab.toml", "in", "--shard", f"{shard}/2", "--out", shard, "--secret-file", "secret")
        self.arena("merge", "1", "2", "--out", "out")
        self.assertIn("played 0 episodes", self.grade("in", "--secret-file", "secret").stderr)
        self.assertEqual(self.totals(), {"a": ("10", "graded"), "b": ("4", "graded")})

    def test_referee_error_withholds_that_grade_alone_until_it_is_mended(self):
        self.write("in/a.so", RIGHT)
        self.write("in/b.py", PATHS_ONLY)
        self.write("roster.csv", "id,grade\na,\nb,\n")
        self.environment["ARENA_PYTHON"] = str(self.folder / "no-python")
        self.grade("in", "--roster", "roster.csv", status=3)
        self.assertEqual(self.totals(), {"a": ("10", "graded"), "b": ("", "withheld")})
        self.assertEqual(self.read("out/gradebook.csv"), "id,grade\na,10\nb,\n")
        del self.environment["ARENA_PYTHON"]
        self.grade("in")
        self.assertEqual(self.totals()["b"], ("4", "graded"))


class Parts(GradingTest):
    def test_each_part_may_take_its_own_file(self):
        self.write("lab.toml", LAB.replace("points = 6", "points = 6\nfile = 'first.py'") + "file = 'second.so'\n")
        self.write("in/both.zip", zipped({"w/first.py": PATHS_ONLY, "w/second.so": RIGHT}))
        self.write("in/half/second.so", RIGHT)
        self.grade("in")
        self.assertEqual(self.totals(), {"both": ("8", "graded"), "half": ("4", "build_error")})

    def test_canvas_leaves_the_numbers_in_the_parts_file_names(self):
        self.write("lab.toml", LAB.replace("points = 6", "points = 6\nfile = 'part-1.so'") + "file = 'part-2.so'\n")
        self.write("download.zip", zipped({"a_1_50_part-1.so": RIGHT, "a_1_51_part-2-1.so": RIGHT}))
        self.grade("download.zip")
        self.assertEqual(self.totals(), {"a_1": ("10", "graded")})

    def test_reference_agents_in_the_wrong_order_are_refused(self):
        self.write("weak.py", PATHS_ONLY)
        self.write("lab.toml", LAB.replace('"solved"', '"between"\nweaker = "reference"\nstronger = "weak.py"'))
        self.write("a.so", RIGHT)
        self.assertIn("lab.toml:16: on part 'secret' the stronger", self.grade("a.so", status=2).stderr)
