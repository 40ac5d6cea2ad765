import re
import unittest

from support import GameWorkspace, ROOT


class CheckingAGame(GameWorkspace):
    def assert_found(self, change, words, line=None):
        report = self.arena("check", self.game(change), status=1).stdout
        self.assertIn(words, report)
        self.assertIn(self.line_of(line or change.split("\n")[-1]), report)

    def test_every_example_and_every_new_game_passes(self):
        for options in ["--lang", "python"], ["--lang", "cpp"], ["--seats", "3"], ["--lang", "cpp", "--seats", "3"]:
            self.arena("new", "game", *options, "--out", "-".join(options)[2:])
            self.assertIn("junk actions break nothing", self.arena("check", "-".join(options)[2:]).stdout)
        for game in sorted((ROOT / "tournaments/games").iterdir()):
            self.assertNotIn("note", self.arena("check", game).stdout)

    def test_a_game_that_does_not_repeat_is_found(self):
        self.assert_found("def generate(self, name): return __import__('time').time() // 1 % 30", "not repeat")
        self.assert_found("def observe(self, seat): return {'a': __import__('os').urandom(4).hex()}", "not repeat")

    def test_a_game_that_an_agent_can_keep_going_is_found(self):
        self.assert_found("def actions(self, seat): return [0, 1]", "never ends", "def over")
        self.arena("check", self.game("step_limit = 20\ndef actions(self, seat): return [0, 1]"))

    def test_a_game_that_breaks_on_junk_is_found(self):
        self.assert_found("open_actions = True\ndef apply(self, seat, action): self.left -= [1, 1, 2][action]", "junk")

    def test_junk_is_made_of_every_kind_of_action_however_late_it_is_listed(self):
        self.assert_found("""open_actions = True
def start(self, instance): self.left = 9
def actions(self, seat): return [{"do": "step", "by": 1}] * 5 + [{"do": "jump", "by": 1}] * (self.steps > 5)
def apply(self, seat, action): self.left -= [1, 2][action["by"]] if action["do"] == "jump" else 1""", "junk")

    def test_a_score_that_only_a_long_game_reaches_is_found(self):
        self.assert_found("""def actions(self, seat): return ["home", "fish", "sail", "quit"]
def apply(self, seat, action): self.left *= action in ("fish", "sail") and self.steps < 60""", "outside", "def result")

    def test_settings_that_throw_and_each_agent_that_fails_are_findings(self):
        self.assert_found("def check_settings(self): 1 / 0", "ZeroDivisionError")
        for name in "first.csv", "notes.txt":
            self.write(f"walk/agents/{name}", "a")
        self.agent("walk/agents/second", "3")
        report = self.arena("check", self.game(), status=1).stdout
        self.assertEqual([line.split()[3].strip(":") for line in report.splitlines() if line.startswith("FAIL")],
                         ["first", "second"])

    def test_a_readme_that_was_left_as_it_came_is_noted_once_the_rules_are_others(self):
        self.arena("new", "game", "--out", "walk")
        (self.folder / "walk/agents/halving.py").unlink()
        self.assertNotIn("README", self.arena("check", "walk").stdout)
        self.assertIn("README.md still tells", self.arena("check", self.game()).stdout)

    def test_a_score_outside_the_range_and_a_missing_metric_are_found(self):
        self.assert_found("def result(self, seat): return Result(self.steps + 3)", "outside `scores`")
        self.assert_found("metrics = ['far']", "lacks the metric 'far'", "def result")

    def test_a_fault_under_another_choice_of_a_setting_is_found(self):
        self.assert_found("settings = {'hard': False}\ndef over(self): return 1 / (1 - self.settings['hard'])",
                          "hard=true")

    def test_a_misspelt_member_is_pointed_out(self):
        report = self.arena("check", self.game("step_limt = 5\ndef breifing(self, seat): pass\nstride = 1")).stdout
        self.assertEqual(re.findall("did you mean `(.*)`", report), ["briefing", "step_limit"])

    def test_a_reader_that_does_not_undo_its_writer_is_found(self):
        self.assert_found("def read(self, text): return 2", "does not give back")

    def test_rules_that_do_not_load_or_describe_themselves_are_told_why(self):
        self.assert_found("def over(self) return 1", "SyntaxError")
        self.assert_found("import absent", "The rules are run by")
        for change in ("name = 'a b'", "scores = (1, 1)", "seats = 9", "generators = 'one'", "settings = {'a': None}",
                       "metrics = ['score']"):
            self.assertIn(f"its `{change.split()[0]}` must be", self.arena("check", self.game(change), status=1).stdout)

    def test_a_cpp_game_gets_the_line_of_its_exception_and_of_its_bad_index(self):
        self.arena("new", "game", "--lang", "cpp", "--out", "own")
        rules = (self.folder / "own/game.cpp").read_text()
        for mistake in "guesses.push_back(action.text().size());", "guesses.push_back(1); guesses.data()[99] = 1;":
            self.write("own/game.cpp", rules.replace("guesses.push_back(action.integer());", mistake))
            self.assertIn(self.line_of(mistake, "own/game.cpp"), self.arena("check", "own", status=1).stdout)

    def test_a_students_own_game_py_is_still_part_of_an_agent(self):
        self.arena("new", "micromouse", "--lang", "python", "--out", "mouse")
        self.write("mouse/game.py", "SIZE = 16\n")
        self.assertIn("is an agent for micromouse", self.arena("check", "mouse").stdout)


if __name__ == "__main__":
    unittest.main()
