"""The figures and facts of summary.html and the feedback pages. tests/browser has what needs a browser."""
import csv
import html
import io
import re
import shlex
import shutil
import statistics
import zipfile

from support import LAB, PATHS_ONLY, RIGHT, TELLTALE, GradingTest, bundled, page_text, read_grades, source

SPINS = "import sys\nsys.stdin.readline()\nwhile True:\n    pass\n"
UNLINKED = "int absent();\nint main() { return absent(); }\n"
# Never colours, and gives no shortest path in a maze of 16 rooms.
TWO_FLAWS = PATHS_ONLY.replace("Answer(path, path,", "Answer(path, None if maze.size() == 16 else path,")


class PagesTest(GradingTest):
    def page(self, name):
        return page_text(self.read(f"out/{name}.html"))


class CanvasClass(PagesTest):
    def test_figures_and_each_page_agree_with_the_gradebook(self):
        self.write("lab.toml", LAB + "[late]\nflat = 0.25\n[gradebook]\nmissing_as_zero = true\n")
        for name in "ann_1_50", "bob_LATE_2_51", "dee_4_53", "eve_5_54", "teststudent_8_55":
            self.write(f"in/{name}_agent.so", RIGHT)
        self.write("in/cy_3_52_agent.py", PATHS_ONLY)
        self.write("roster.csv", "Student,ID,SIS User ID,Section,Lab (8)\nPoints Possible,,,,10\nAnn,1,s1,A,\n"
                                 "Bob,2,s2,A,\nCy,3,s3,A,\nDee,4,s4,A,EX\nEve,5,s5,A,9\nFay,6,s6,A,\n"
                                 "Gus,7,s7,A,EX\n\"Student, Test\",8,,A,\n")
        printed = self.grade("in", "--roster", "roster.csv").stdout
        rows = list(csv.reader(io.StringIO(self.read("out/gradebook.csv"))))[2:-1]
        grades = [float(row[4]) for row in rows if row[4] != "EX"]
        self.assertEqual(grades, [10, 7.5, 4, 9, 0])
        mean, median = f"{statistics.mean(grades):g}", f"{statistics.median(grades):g}"
        self.assertIn("7 students, 5 with a grade, 2 excused", printed)
        self.assertIn(f"mean {mean}, median {median}, from 0 to 10", printed)
        summary = self.page("summary")
        self.assertIn(f"with a grade 5 mean {mean} median {median} lowest 0 highest 10", summary)
        self.assertRegex(summary, r"1 late Bob Bob [^:]*Penalty: 2\.5")
        self.assertIn("1 missing Fay", summary)
        self.assertIn("gradebook.csv has 9, and Arena gives 10", summary)
        pages = {path.stem.split("_")[-1]: path.stem for path in (self.folder / "out/feedback").iterdir()}
        for _, user, _, _, cell in rows:
            shown = "Excused" if cell == "EX" else f"{cell} of 10"
            self.assertIn(f"Your grade {shown}", self.page(f"feedback/{pages[user]}"))

    def test_test_student_is_not_missing_but_a_namesake_is(self):
        self.write("lab.toml", LAB + "[gradebook]\nmissing_as_zero = true\n")
        self.write("in/ann_1_50_agent.so", RIGHT)
        sheet = ('Student,ID,SIS User ID,Section,Lab (8)\nAnn,1,s1,A,{}\n"Student, Test",2,s2,A,{}\n'
                 '"Student, Test",3,,A,\n')
        self.write("roster.csv", sheet.format("", ""))
        self.assertIn("2 students, 2 with a grade", self.grade("in", "--roster", "roster.csv").stdout)
        self.assertEqual(self.read("out/gradebook.csv"), sheet.format("10", "0"))

    def grade_with_test_student(self, agent):
        self.write("in/ann_1_50_agent.py", PATHS_ONLY)
        self.write("in/teststudent_3_52_agent.py", agent)
        self.write("roster.csv", 'Student,ID,SIS User ID,Section,Lab (8)\nAnn,1,s1,A,\n"Student, Test",3,,A,\n')
        return self.grade("in", "--roster", "roster.csv").stdout

    def test_test_student_takes_no_place_for_the_bonus(self):
        self.write("lab.toml", LAB + "[bonus]\npoints = [3]\n")
        self.grade_with_test_student(source("agent.py"))
        self.assertEqual([total for total, _ in self.totals().values()], ["7", "10"])

    def test_test_student_needs_no_mark_and_has_no_slip_days(self):
        self.write("lab.toml", LAB + "[[marked]]\nname = 'report'\npoints = 5\nfile = 'marks.csv'\n"
                                     "[late]\nflat = 0.1\nslip_days = 1\n")
        self.write("marks.csv", "id,report\n1,5\n")
        self.grade_with_test_student(PATHS_ONLY)
        self.assertEqual(list(self.totals().values()), [("9", "graded"), ("4", "graded")])
        self.assertNotIn("Test", self.read("out/slip-days.csv"))

    def test_excused_and_unmarked_students_are_told_only_what_concerns_them(self):
        self.write("lab.toml", LAB + "[[marked]]\nname = 'report'\npoints = 5\nfile = 'marks.csv'\n"
                                     "[late]\ndue = 2027-03-01T20:00:00\ntime_zone = 'UTC'\nper_day = 0.1\n"
                                     "slip_days = 1\n")
        self.write("marks.csv", "id,report\n1,5\n")
        for name, agent in ("1.py", PATHS_ONLY), ("2.py", PATHS_ONLY), ("3.so", RIGHT):
            self.write(f"in/{name}", agent)
        self.write("roster.csv", "id,submitted,Lab\n1,2027-03-03 12:00,\n2,2027-03-04 12:00,EX\n3,2027-03-01 12:00,\n")
        self.grade("in", "--roster", "roster.csv", "--layout", "folder", status=3)
        self.assertEqual(self.totals()["2"][1], "excused")
        self.assertIn("You have 0 slip days left", self.page("feedback/1"))
        self.assertNotRegex(self.page("feedback/2"), "withheld|days late")
        self.assertNotIn("tell your instructor", self.page("feedback/3"))
        self.assertIn("has yet to mark", self.page("feedback/3"))
        self.assertRegex(self.page("summary"), "1 withheld .* 1 late ")
        self.assertNotRegex(self.page("summary"), "You have|class shares")

    def test_test_student_is_compared_with_nobody(self):
        self.assertNotIn("Identical submissions", self.grade_with_test_student(PATHS_ONLY))
        listed = self.read("out/similar-sources/python/info.csv")
        self.assertIn("ann", listed.lower())
        self.assertNotIn("test", (listed + self.read("out/similar.csv")).lower())

    def test_doubled_and_unmatched_work_shows_no_grade(self):
        for name in "1", "ann", "2", "stranger":
            self.write(f"in/{name}.so", RIGHT)
        self.write("roster.csv", "id,name\n1,Ann\n2,Bob\n")
        self.assertIn("2 students, 1 with a grade", self.grade("in", "--roster", "roster.csv").stdout)
        pages = [page_text(path.read_text()) for path in (self.folder / "out/feedback").iterdir()]
        self.assertEqual(sum("Your grade No grade yet" in page for page in pages), 3)
        self.assertEqual(sum("more than one submission" in page for page in pages), 2)


class WhomToLookAt(PagesTest):
    def test_time_limits_zeros_and_the_linkers_complaint_are_named(self):
        self.write("lab.toml", "cpu_limit = 0.3\n" + LAB)
        self.write("in/right.so", RIGHT)
        self.write("in/slow.py", SPINS)
        self.write("in/unlinked.cpp", UNLINKED)
        printed = self.grade("in").stdout
        self.assertIn("To look at: 1 build error, 1 time limit, 2 scored 0", printed)
        for text in printed, self.page("summary"):
            self.assertIn("4 of 4 episodes, costing 10", text)
            self.assertRegex(text, r"undefined (reference|symbol).*absent")
            self.assertNotIn("ld returned", text)


class LostPoints(PagesTest):
    def test_rare_kind_of_mistake_has_its_example_and_its_cost(self):
        self.write("lab.toml", LAB.replace('"rect-3x3-multi:2"', '["rect-3x3-multi:4", "rect-4x4:1"]'))
        self.write("mine.py", TWO_FLAWS)
        hosted = self.grade("mine.py", "--format", "gradescope").stdout
        self.assertIn("wrong coloring on 5 of 5 instances, which cost 2 points", hosted)
        self.assertRegex(hosted, r"wrong bfs on 1 of 5 instances, which cost 0.4 points:\\n +rect-4x4-1")
        self.grade("mine.py")
        self.assertIn("wrong bfs cost 0.4 points on 1 of 5 instances For example, on rect-4x4-1",
                      self.page("feedback/mine"))
        self.assertEqual(self.read("out/feedback/mine.html").count('data-scene="'), 2)

    def test_slow_agent_sees_its_worst_instances_beside_the_reference(self):
        self.write("lab.toml", 'game = "micromouse"\n[[part]]\nname = "speed"\non = "classic:6"\npoints = 10\n'
                               'rule = "between"\nweaker = "wall-follower"\nstronger = "champion"\n')
        self.write("mine.so", bundled("micromouse", "complete"))
        self.grade("mine.so")
        listing = self.arena("leaderboard", "out/parts/speed", "--episodes", "--format", "csv").stdout
        scores = {(row["agent"], row["instance"]): float(row["score"]) for row in csv.DictReader(io.StringIO(listing))}
        gaps = {name: score - scores["stronger-reference", name] for (agent, name), score in scores.items()
                if agent == "mine"}
        worst = max(gaps, key=gaps.get)
        shown = re.search(r"the reference's (\S+) (\S+) (\S+)", self.page("feedback/mine"))
        self.assertEqual(shown[1], worst)
        self.assertAlmostEqual(float(shown[2]) - float(shown[3]), gaps[worst], places=3)
        lost = 10 - float(read_grades(self.folder / "out")["mine"]["total"])
        self.assertIn(f"weak score cost about {round(lost, 2):g} point", self.page("feedback/mine"))

    def test_page_is_the_same_whatever_happened_in_a_hidden_part(self):
        self.write("spy.py", TELLTALE)
        pages = []
        for hidden in '"rect-9x7:2"', '["tri-20x10:3", "rect-5x5:1"]':
            self.write("lab.toml", LAB.replace('"rect-9x7:2"', hidden))
            self.grade("spy.py")
            pages.append(self.read("out/feedback/spy.html"))
        self.assertEqual(*pages)
        self.assertIn("This part is hidden, so that", pages[0])

    def test_commands_work_in_the_handout_wherever_the_sets_were(self):
        self.arena("generate", "maze", "rect-4x4:1", "--out", "far away")
        self.arena("generate", "maze", "rect-5x5:1", "--out", "private")
        part = '[[part]]\nname = "{0}"\non = "../{0}"\nhidden = {1}\npoints = 1\nrule = "solved"\n'
        self.write("course/lab.toml", 'game = "maze"\n' + part.format("private", "true") +
                   part.format("far away", "false").replace('name = "far away"', 'name = "far"'))
        self.write("home/mine.py", PATHS_ONLY)
        self.arena("grade", "../course/lab.toml", "mine.py", "--out", "../out", folder="home")
        self.arena("bundle", "students", "course/lab.toml", "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as handout:
            handout.extractall(self.folder / "home")
        run, replay = map(html.unescape, re.findall(r"<code>arena (.*?)</code>", self.read("out/feedback/mine.html")))
        self.arena(*shlex.split(run), folder="home")
        self.assertIn("coloring: wrong", self.arena(*shlex.split(replay), folder="home").stdout)

    def follow_commands(self, page):
        run, replay = map(html.unescape, re.findall(r"<code>arena (.*?)</code>", self.read(page))[:2])
        self.arena(*shlex.split(run), folder="home")
        return self.arena(*shlex.split(replay), folder="home").stdout

    def test_commands_find_the_submission_among_the_starters(self):
        self.arena("bundle", "students", "lab.toml", "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as handout:
            handout.extractall(self.folder / "home")
        for name in "in/1001.py", "in/1002/agent.py", "in/1002/notes.txt", "home/starter-python/agent.py":
            self.write(name, PATHS_ONLY)
        self.arena("grade", "assignment.toml", "starter-python", "--out", "../own", folder="home")
        self.assertIn("mine=starter-python ", self.read("own/feedback/starter-python.html"))
        self.assertIn("coloring: wrong", self.follow_commands("own/feedback/starter-python.html"))
        self.grade("in", "--layout", "folder")
        self.write("home/my-submission/agent.py", PATHS_ONLY)
        for student in "1001", "1002":
            shutil.rmtree(self.folder / "home/runs")
            self.assertIn("a new folder there named my-submission", self.page(f"feedback/{student}"))
            self.assertIn("coloring: wrong", self.follow_commands(f"out/feedback/{student}.html"))

    def test_instructors_path_to_one_submission_is_in_no_command(self):
        self.write("late/1001.py", PATHS_ONLY)
        self.write("roster.csv", "id,Lab\n1001,\n")
        self.grade("late/1001.py", "--roster", "roster.csv")
        self.assertIn("mine=my-submission ", self.read("out/feedback/1001.html"))

    def test_page_holds_neither_a_huge_instance_nor_a_player_that_it_does_not_need(self):
        self.write("lab.toml", LAB.replace('"rect-3x3-multi:2"', '"rect-120x120:1"'))
        self.write("in/wrong.py", PATHS_ONLY)
        self.write("in/right.py", source("agent.py"))
        self.grade("in")
        self.assertIn("arena replay runs/public mine rect-120x120-1", self.page("feedback/wrong"))
        for page in (self.folder / "out/feedback").iterdir():
            self.assertLess(page.stat().st_size, 16_000)
