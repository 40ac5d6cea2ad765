"""Whose work it is, when it came, and what becomes of grades that were there before."""
import json
import os
import shutil

from support import LAB, PATHS_ONLY, RIGHT, GradingTest, source, zipped

AS_ZERO = "[gradebook]\nmissing_as_zero = true\n"
LATE = "[late]\ndue = 2027-03-01T20:00:00\ntime_zone = 'UTC'\nper_day = 0.1\n"


class RosterTest(GradingTest):
    def fill(self, roster, *flags, status=0):
        """The last cell of each student's row in gradebook.csv. Sets `self.done`."""
        self.write("roster.csv", roster)
        self.done = self.grade("in", "--roster", "roster.csv", *flags, status=status)
        delimiter = ";" if ";" in roster else ","
        return [line.split(delimiter)[-1] for line in self.read("out/gradebook.csv").splitlines()[1:]]

    def hand_in(self, *names):
        for name in names:
            self.write(f"in/{name}", RIGHT)


class Owners(RosterTest):
    CANVAS = "Student,ID,Section,Lab (8)\nA,1,S,\nB,2,S,\nC,3,S,\nD,4,S,\n"

    def test_teammates_get_no_zero_until_the_group_is_told(self):
        self.write("lab.toml", LAB + AS_ZERO)
        self.hand_in("team3_1_50_a.so", "c_3_51_a.so")
        self.assertEqual(self.fill(self.CANVAS), ["10", "", "10", ""])
        self.assertIn('"team3_1" = ["1", "ID"]', self.done.stderr)
        self.assertIn("writes nothing for them: B_2; D_4", self.done.stderr)
        self.write("lab.toml", LAB + AS_ZERO + "[owners]\nteam3 = [1, 2]\n")
        self.assertEqual(self.fill(self.CANVAS), ["10", "10", "10", "0"])
        self.assertIn("2 grades moved:\n  B_2: no grade -> 10\n  D_4: no grade -> 0\n", self.done.stdout)

    def test_two_versions_of_a_program_under_two_names_are_withheld(self):
        self.write("in/a_1_50_agent.py", PATHS_ONLY)
        self.write("in/a_1_60_agent (1).py", source("agent.py"))
        self.write("in/b_2_51_agent.py", PATHS_ONLY)
        self.write("in/b_LATE_2_61_solution.py", source("agent.py"))
        self.write("in/c_3_52_agent.py", PATHS_ONLY)
        self.write("in/c_3_53_agent_old.py", source("agent.py"))
        self.assertEqual(self.fill(self.CANVAS, status=3), ["", "", "4", ""])
        self.assertIn("agent.py and the later agent (1).py", self.done.stderr)

    def test_a_download_that_lacks_graded_work_gives_no_zeros(self):
        self.write("lab.toml", LAB + AS_ZERO)
        self.hand_in("a_1_50_a.so", "b_2_51_a.so", "c_3_52_a.so")
        self.assertEqual(self.fill(self.CANVAS), ["10", "10", "10", "0"])
        self.write("one/d_4_53_a.so", RIGHT)
        self.assertIn("stay as they are", self.grade("one", "--roster", "roster.csv").stderr)
        self.assertEqual(self.totals()["a_1"], ("10", "graded"))
        os.remove(self.folder / "in/c_3_52_a.so")
        self.assertEqual(self.fill(self.CANVAS), ["10", "10", "", ""])
        self.assertIn("c_3", self.done.stderr)

    def test_a_late_file_graded_alone_keeps_its_owner_and_its_mark(self):
        self.write("lab.toml", LAB + "[late]\nflat = 0.2\n")
        self.write("roster.csv", self.CANVAS)
        for name in "2_LATE.so", "b_LATE_2_50_a.so":
            self.write(name, RIGHT)
            self.grade(name, "--roster", "roster.csv")
            self.assertIn("B,2,S,8\n", self.read("out/gradebook.csv"))

    def test_assigned_submission_has_its_owners_row_page_and_line(self):
        self.hand_in("a_1_50_a.so", "stranger_9_51_a.so")
        self.fill(self.CANVAS)
        self.write("lab.toml", LAB + "[owners]\nstranger_9 = 2\n")
        self.fill(self.CANVAS)
        self.assertEqual(self.totals()["B_2"], ("10", "graded"))
        self.assertIn("1 grade moved:\n  B_2: no grade -> 10\n", self.done.stdout)
        pages = os.listdir(self.folder / "out/feedback")
        self.assertCountEqual(pages, ["a_1.html", "B_2.html", "C_3.html", "D_4.html"])

    def test_zeros_wait_until_a_strangers_submission_is_said_to_be_nobodys(self):
        self.hand_in("a_1_50_a.so", "stranger_9_51_a.so")
        for owners, zero in ("", ""), ("[owners]\nstranger_9 = []\n", "0"):
            self.write("lab.toml", LAB + AS_ZERO + owners)
            self.assertEqual(self.fill(self.CANVAS), ["10", zero, zero, zero])

    def test_one_file_leaves_the_class_in_the_same_folder_alone(self):
        self.write("lab.toml", LAB + AS_ZERO)
        self.hand_in("a_1_50_a.so", "b_2_51_a.so")
        self.fill(self.CANVAS)
        self.write("1.py", PATHS_ONLY)
        before = {path: path.read_bytes() for path in (self.folder / "out").rglob("*") if path.is_file()}
        self.grade("1.py", "--roster", "roster.csv")
        self.assertEqual({path: path.read_bytes() for path in before}, before)
        self.assertEqual(self.read("out/single/gradebook.csv"), self.CANVAS.replace("A,1,S,", "A,1,S,4"))
        (self.folder / "out/.class").unlink()
        self.grade("1.py")
        self.assertEqual(self.totals()["a_1"], ("10", "graded"))

    def test_one_file_leaves_a_version_1_class_with_one_submission_alone(self):
        self.hand_in("a_1_50_a.so")
        self.fill(self.CANVAS)
        for newer in ".class", "given.json":
            (self.folder / "out" / newer).unlink()
        self.write("1.py", PATHS_ONLY)
        self.grade("1.py")
        self.assertEqual(len(os.listdir(self.folder / "out/feedback")), 4)
        self.assertEqual(self.totals()["a_1"], ("10", "graded"))

    def test_initial_or_nickname_is_no_group_but_a_team_or_a_classmates_name_is(self):
        self.write("lab.toml", LAB + AS_ZERO)
        for name, zero in ("rayrobert", "0"), ("raybob", "0"), ("teamray", ""), ("rayfox", ""), ("lions", ""):
            shutil.rmtree(self.folder / "in", ignore_errors=True)
            self.hand_in(f"{name}_12_9002_a.so")
            self.assertEqual(self.fill("id,name,grade\n12,Robert J. Ray,\n13,Cy Fox,\n"), ["10", zero], name)

    def test_name_that_lost_its_accents_or_their_letters_is_no_group(self):
        self.write("lab.toml", LAB + AS_ZERO)
        for name, person, zero in (("mllerjos", "José Müller", "0"), ("orstedsoren", "Søren Ørsted", "0"),
                                   ("wasaukasz", "Łukasz Wałęsa", "0"), ("doanh", "Ánh Đỗ", "0"),
                                   ("mllerfox", "José Müller", ""), ("lions", "Анна Ли", "")):
            shutil.rmtree(self.folder / "in", ignore_errors=True)
            self.hand_in(f"{name}_12_9002_a.so")
            self.assertEqual(self.fill(f"id,name,grade\n12,{person},\n13,Cy Fox,\n"), ["10", zero], name)

    def test_moodle_name_in_another_script_matches_by_its_number(self):
        self.hand_in("Ivan Petrov_11_assignsubmission_file/a.so", "Team 9_12_assignsubmission_file/a.so")
        self.assertEqual(self.fill("Identifier,Full name,Group,Grade\nParticipant 11,Иван Петров,G1,\n"
                                   "Participant 12,Анна Ли,G2,\n"), ["10", ""])


class EarlierGrades(RosterTest):
    def setUp(self):
        super().setUp()
        self.hand_in("1.so", "2.so")

    def worth(self, points):
        self.write("lab.toml", LAB.replace("points = 4", f"points = {points - 6}"))

    def test_typed_grade_is_kept_and_arenas_own_follows_each_regrade(self):
        self.worth(10.5)
        self.assertEqual(self.fill("id;grade\n1;\n2;\n"), ["10,5", "10,5"])
        for points, text in (11, "11"), (11, "11"), (12.5, "12,5"):
            self.worth(points)
            self.assertEqual(self.fill("id;grade\n1;10,50\n2;55\n"), [text, "55"])
            self.assertIn(f"1: 10,50 -> {text}", self.done.stderr)
            self.assertIn("2: 55 is kept", self.done.stderr)
        self.assertEqual(self.fill("id;grade\n1;12,5\n2;55\n", "--replace-grades"), ["12,5", "12,5"])
        self.assertIn("2: 55 -> 12,5", self.done.stderr)
        self.assertEqual(self.fill("id;grade\n1;10,5\n2;55\n"), ["10,5", "55"])

    def test_grade_typed_into_the_output_is_listed_and_its_file_is_kept(self):
        for roster in "id,grade\n1,\n2,\n", "1\n2\n":
            shutil.rmtree(self.folder / "out", ignore_errors=True)
            for points in 11, 10:
                self.worth(points)
                self.fill(roster)
                self.assertNotIn("gradebook-edited", self.done.stderr)
            edited = self.read("out/gradebook.csv").removesuffix("10\n") + "55\n"
            self.write("out/gradebook.csv", edited)
            self.fill(roster)
            self.assertRegex(self.done.stderr, "gradebook-edited.csv.*\n  2: 55\n")
            self.assertEqual(self.read("out/gradebook-edited.csv"), edited)

    def test_folder_of_version_1_tells_arenas_grades_even_where_they_were_capped(self):
        sheet = "Identifier,Full name,Maximum grade,Grade\nParticipant 1,A,9,{}\nParticipant 2,B,9,{}\n"
        self.assertEqual(self.fill(sheet.format("", "")), ["9", "9"])
        (self.folder / "out/given.json").unlink()
        self.worth(7)
        self.assertEqual(self.fill(sheet.format("9.00", "8.00")), ["7", "8.00"])

    def test_every_withheld_student_is_named_and_loses_only_arenas_number(self):
        self.write("in/3.py", PATHS_ONLY)
        self.write("in/4.py", PATHS_ONLY)
        self.fill("id,grade\n1,\n2,\n3,\n4,\n")
        shutil.rmtree(self.folder / "out/parts")
        self.environment["ARENA_PYTHON"] = str(self.folder / "no-python")
        for _ in range(2):
            self.assertEqual(self.fill("id,grade\n1,10\n2,10\n3,4\n4,5\n", status=3), ["10", "10", "", "5"])
            self.assertRegex(self.done.stderr, "referee error: 3, .*no-python(.|\n)*referee error: 4, .*no-python")
        self.grade("in", status=3)
        self.assertFalse((self.folder / "out/gradebook.csv").exists())


class Times(RosterTest):
    def setUp(self):
        super().setUp()
        self.write("lab.toml", LAB + LATE)

    def test_day_and_month_are_settled_by_the_column_or_the_key(self):
        self.hand_in("1.so", "2.so")
        sheet = "id,submitted,grade\n1,3/2/2027 9:00,\n2,{} 9:00,\n"
        self.assertEqual(self.fill(sheet.format("2/27/2027")), ["9", "10"])
        self.assertEqual(self.fill(sheet.format("27/2/2027")), ["10", "10"])
        self.assertEqual(self.fill(sheet.format("3/3/2027"), status=3), ["", "8"])
        self.assertRegex(self.done.stderr, "in doubt: 1: roster.csv:2: .*date_order")
        self.write("lab.toml", LAB + LATE + "date_order = 'mdy'\n")
        self.assertEqual(self.fill(sheet.format("3/3/2027")), ["9", "8"])
        self.fill(sheet.format("27/2/2027"), status=2)

    def test_day_without_an_hour_serves_only_if_the_hour_makes_no_difference(self):
        self.hand_in("1.so", "2.so")
        self.assertEqual(self.fill("id,submitted,grade\n1,2027-02-28,\n2,2027-03-01,\n", status=3), ["10", ""])

    def test_worksheet_older_than_the_download_makes_nobody_on_time(self):
        self.hand_in("A_1_assignsubmission_file/a.so", "B_2_assignsubmission_file/a.so")
        self.assertEqual(self.fill("Identifier,Full name,Last modified (submission),Grade\nParticipant 1,A,-,\n"
                                   "Participant 2,B,2027-03-01 9:00,\n", status=3), ["", "10"])

    def test_rearranged_worksheet_in_another_language_makes_nobody_on_time(self):
        self.hand_in("A_1_assignsubmission_file/a.so")
        self.assertEqual(self.fill("Name;Abgabe;ID;Lab\nA;5. März 2027, 21:05;Teilnehmer/in1;\n", status=3), [""])

    def with_due_dates(self, *dates, submitted="2027-03-01 9:00", status=0):
        self.hand_in(*(f"{number}.so" for number in range(len(dates))))
        rows = "".join(f"{number},{date},{submitted},\n" for number, date in enumerate(dates))
        return self.fill("id,due date,submitted,grade\n" + rows, status=status)

    def test_earlier_due_date_counts_only_where_most_have_the_assignments(self):
        early, due = "2027-02-27 20:00", "2027-03-01 20:00"
        self.assertEqual(self.with_due_dates(early, due), ["10", "10"])
        self.assertEqual(self.with_due_dates(early, early, due), ["10", "10", "10"])
        self.assertIn("the assignment's holds for: 0; 1\n", self.done.stderr)
        self.assertEqual(self.with_due_dates(early, due, due), ["8", "10", "10"])
        self.assertIn("may cost points: 0\n", self.done.stderr)

    def test_later_due_date_counts_only_where_it_is_not_the_common_one(self):
        later, late = "2027-03-08 20:00", {"submitted": "2027-03-01 22:00"}
        self.assertEqual(self.with_due_dates("2027-03-01", "", **late), ["9", "9"])
        self.assertEqual(self.with_due_dates(later, later, "2027-03-09 20:00", **late), ["9", "9", "10"])
        self.assertIn("the assignment's holds for: 0; 1\n", self.done.stderr)
        self.assertEqual(self.with_due_dates(later, "", "", **late), ["10", "9", "9"])
        self.assertEqual(self.with_due_dates(later, later, "2027-03-01 20:00", **late, status=3), ["", "", "9"])

    def test_due_date_without_a_zone_is_in_doubt_only_where_the_zone_matters(self):
        self.write("lab.toml", LAB + "[late]\nper_day = 0.1\n")
        dates = "2027-03-01 23:59", "2027-03-03 23:59"
        self.assertEqual(self.with_due_dates(*dates, submitted="2027-03-02 1:00"), ["9", "10"])
        self.assertEqual(self.with_due_dates(*dates, submitted="2027-03-01T22:00:00-05:00", status=3), ["", "10"])
        self.assertRegex(self.done.stderr, "in doubt: 0: .*time_zone")

    def test_common_due_date_without_a_zone_yields_to_the_assignments(self):
        self.write("lab.toml", LAB + "[late]\ndue = 2027-03-01T21:00:00-05:00\nper_day = 0.1\n")
        self.assertEqual(self.with_due_dates("2027-03-01", "2027-03-01", "2027-03-08",
                                             submitted="2027-03-01T22:00:00-05:00"), ["9", "9", "10"])
        self.assertIn("no time_zone", self.done.stderr)

    def test_dates_in_a_plain_roster_make_it_no_worksheet(self):
        self.hand_in("A_1_assignsubmission_file/a.so")
        self.assertEqual(self.fill("name,section,enrolled,grade\nA,Section 1,2026-09-01 10:00,\n"), ["10"])


class BadFiles(RosterTest):
    def test_links_withhold_their_own_grades_alone(self):
        self.hand_in("1.so", "2.so", "3.so")
        (self.folder / "in/4.so").symlink_to("4.so")
        (self.folder / "in/5").symlink_to("/nowhere")
        self.assertEqual(self.fill("id,grade\n1,\n2,\n3,\n4,\n5,\n", status=3), ["10", "10", "10", "", ""])

    def test_lost_link_counts_only_if_it_may_stand_for_code_packed_or_not(self):
        self.hand_in("1/a.so", "2/a.so", "3/a.so", "4/a.so")
        self.write("in/3/data/notes.txt", "")
        self.write("in/6/notes.txt", "")
        for link, target in {"1/compile_commands.json": "build/x.json", "2/build": "/nowhere", "3/more": "data",
                             "4/b.py": "c.py", "5/a.py": "/nowhere/a.py", "6/src": "/nowhere"}.items():
            (self.folder / "in" / link).parent.mkdir(exist_ok=True)
            (self.folder / "in" / link).symlink_to(target)
        shutil.make_archive(self.folder / "in", "tar", self.folder / "in")
        for download in "in", "in.tar":
            self.grade(download, status=3)
            self.assertEqual([total for total, _ in self.totals().values()], ["10", "10", "10", "", "", ""], download)

    def test_of_two_archives_with_code_the_one_with_an_entry_point_is_graded(self):
        self.write("in/a_1_50_solution.zip", zipped({"a.py": PATHS_ONLY}))
        self.write("in/a_1_51_tests.zip", zipped({"test_a.py": "pass"}))
        self.grade("in")
        self.assertEqual(self.totals(), {"a_1": ("4", "graded")})

    def test_entry_that_does_not_inflate_costs_the_later_ones_nothing(self):
        names = [f"{name}_5{name[-1]}_a.so" for name in ("a_1", "b_2", "c_3")]
        packed = bytearray(zipped(dict.fromkeys(names, RIGHT), deflated=True))
        start = packed.index(names[1].encode()) + len(names[1])
        packed[start:start + 8] = b"\xff" * 8
        self.write("in.zip", bytes(packed))
        self.grade("in.zip", status=3)
        self.assertEqual(self.totals(), {"a_1": ("10", "graded"), "b_2": ("", "withheld"), "c_3": ("10", "graded")})

    def test_of_two_archives_the_one_with_code_is_graded_and_two_with_code_are_in_doubt(self):
        self.write("in/a_1_50_code.zip", zipped({"a.so": RIGHT}))
        self.write("in/a_1_51_data.zip", zipped({"notes.txt": ""}))
        self.write("in/b_2_52_v9.zip", zipped({"a.py": PATHS_ONLY}))
        self.write("in/b_2_53_v10.zip", zipped({"a.so": RIGHT}))
        self.grade("in", status=3)
        self.assertEqual(self.totals(), {"a_1": ("10", "graded"), "b_2": ("", "withheld")})


class Bundles(GradingTest):
    def test_gradescope_bundle_counts_calendar_days_with_its_own_zone_file(self):
        self.write("lab.toml", LAB + "[late]\ndue = 2026-10-31T20:00:00\ntime_zone = 'America/New_York'\nper_day = 0.1")
        self.arena("bundle", "gradescope", "lab.toml", "--out", "bundle.zip")
        shutil.unpack_archive(self.folder / "bundle.zip", self.folder / "bundle")
        self.write("submission/a.so", RIGHT)
        self.write("submission_metadata.json", json.dumps({"created_at": "2026-11-01T19:30:00-05:00"}))
        self.environment["TZDIR"] = "/nowhere"
        chosen = self.run_program("bash", "-c", "source bundle/grader/grader.sh; echo $TZDIR")
        self.environment["TZDIR"] = chosen.stdout.strip()
        result = self.arena("grade", "bundle/grader/assignment/assignment.toml", "submission", "--format", "gradescope")
        self.assertEqual(json.loads(result.stdout)["score"], 9)
