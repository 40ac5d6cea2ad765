import json
import shutil
import subprocess
import sys
import unittest

from support import ARENA, GameWorkspace, ROOT


class Playing(GameWorkspace):
    def test_scores_may_be_negative_and_a_fault_gets_the_worst(self):
        self.write("four.txt", "4")
        agents = [self.agent("ones", "1"), self.agent("twos", "2"), self.agent("three", "3"), self.agent("dies", "1/0")]
        episodes = {one["agent"]: one for one in self.play(self.game(), *agents, "--on", "four.txt")}
        self.assertEqual({name: (one["verdict"], one["score"]) for name, one in episodes.items()},
                         {"ones": ("solved", -4), "twos": ("solved", -2), "three": ("illegal_action", -50),
                          "dies": ("crashed", -50)})
        self.assertIn("It could have played: [1,2]", episodes["three"]["detail"])
        self.assertEqual([row["agent"] for row in self.standings(self.out)][:2], ["twos", "ones"])

    def test_the_first_of_scores_is_the_worst_even_if_it_is_the_higher(self):
        game = self.game("scores = (9, 0)\ndef result(self, seat): return Result(self.steps)")
        self.play(game, self.agent("ones", "1"), self.agent("twos", "2"), self.agent("bad", "0"), "--on", "standard:9")
        rows = self.standings(self.out)
        self.assertEqual([row["agent"] for row in rows], ["twos", "ones", "bad"])
        self.assertEqual(rows[2]["score"], 9)

    def test_starters_in_each_language_play_both_kinds_of_game_alike(self):
        languages = {"cpp": "agent.cpp", "python": "agent.py", "java": "MyAgent.java", "javascript": "agent.js"}
        for kind in "python", "cpp":
            self.arena("new", "game", "--lang", kind, "--out", kind)
        for language in languages:
            self.arena("new", "./python", "--lang", language, "--out", f"in-{language}")
        _, remote = self.serve(sys.executable, "in-python/agent.py", "--listen", "0")
        agents = [f"{language}=in-{language}/{file}" for language, file in languages.items()] + [f"remote={remote}"]
        self.write("seven.txt", "9 7")
        for kind in "python", "cpp":
            episodes = self.play(f"./{kind}", *agents, "random", "halving", "--on", "seven.txt")
            played = {one["agent"]: self.actions(one) for one in episodes}
            self.assertEqual(played.pop("halving"), [5, 7])
            self.assertEqual(played.pop("javascript"), [1, 2, 3, 4, 5, 6, 7])
            self.assertTrue(played["random"])
            self.assertEqual(played, dict.fromkeys(["cpp", "python", "java", "remote", "random"], played["random"]))

    def test_an_open_action_reaches_the_rules_only_in_the_shape_of_an_example(self):
        game = self.game("""
            open_actions = True
            def actions(self, seat): return [{"by": [1]}]
            def apply(self, seat, action):
                if not action["by"]:
                    raise Refused("it must move")
                self.left -= sum(action["by"])
        """)
        sent = {"good": {"by": [3, 1]}, "empty": {"by": []}, "text": {"by": ["1"]}, "huge": {"by": [2**40]},
                "more": {"by": [1], "and": 1}, "flag": {"by": [2, True]}, "none": None}
        self.write("four.txt", "4")
        episodes = self.play(game, *(self.agent(name, repr(one)) for name, one in sent.items()), "--on", "four.txt")
        self.assertEqual({one["agent"]: one["verdict"] for one in episodes},
                         {**dict.fromkeys(sent, "illegal_action"), "good": "solved"})
        self.assertIn("but it must move", next(one["detail"] for one in episodes if one["agent"] == "empty"))

    def test_both_game_sdks_admit_the_same_actions_and_name_the_line_of_a_bad_file(self):
        self.game("""
            open_actions = True
            def actions(self, seat): return [1, [0, False], {"a": 0.5}, "a"]
            def apply(self, seat, action): self.left = 0
        """)
        self.write("twin/game.cpp", """
            #include <arena/game.hpp>
            using namespace arena::game;
            struct Twin : Game {
              std::string last;
              About about() override { return {.name = "twin", .open_actions = true}; }
              void start(const Json&) override {}
              Json observe(int) override { return Json::object(); }
              Json actions(int) override { return Json::parse(R"([1, [0, false], {"a": 0.5}, "a"])"); }
              void apply(int, const Json& action) override { last = action.dump(); }
              bool over() override { return steps == 1; }
              Result result(int) override { return {0, true, last.substr(0, 2)}; }
            };
            ARENA_GAME(Twin)
        """)
        good, bad = [1.0, [0.0, False], {"a": 2}, "é"], [True, [0.0, 0], {"a": 2**40}, {"a": True}, 1.5]
        agents = [self.agent(f"a{index}", repr(action)) for index, action in enumerate(good + bad)]
        self.write("bad.json", "[1,\n2,,\n3]")
        for game in "./walk", "./twin":
            episodes = sorted(self.play(game, *agents, "--on", "standard:1"), key=lambda one: one["agent"])
            self.assert_verdicts(episodes, *["solved"] * len(good), *["illegal_action"] * len(bad))
            self.assertIn("bad.json:2: this is not JSON", self.arena("run", game, "--on", "bad.json", status=2).stderr)

    def test_a_python_agent_needs_no_import_and_a_python_program_is_still_one(self):
        self.write("bare.py", "class A:\n    def act(self, seen): return 1\n")
        self.write("program.py", """
            class A:
                def act(self): return '{"action": 1}'
            input()
            while input():
                print(A().act(), flush=True)
        """)
        self.assert_verdicts(self.play(self.game(), "bare.py", "program.py", "--on", "standard:1"), "solved", "solved")

    def test_an_agent_that_does_not_build_has_not_solved_an_instance_that_needs_no_action(self):
        game = self.game("def generate(self, name): return 0")
        self.write("broken.py", "import arena.custom\ndef (")
        for count in 1, 2:
            self.arena("run", game, "broken.py", "--on", f"standard:{count}", "--out", "out")
            self.assertEqual([(one["verdict"], one["score"]) for one in self.episodes("out")],
                             [("build_error", -50)] * count)
        self.arena("replay", "out", "broken", "standard-1", "--verify", "--game", game)

    def test_neither_a_drawing_that_takes_chance_nor_counting_steps_changes_the_play(self):
        rules = "def apply(self, seat, action):\n    self.left -= self.random.randint(0, 1)\n"
        careless = rules + "    self.steps += 1\ndef draw(self, seat): return str(self.random.random())"
        scores = [[one["score"] for one in self.play(self.game(change), "--on", "standard:9")]
                  for change in (rules, careless)]
        self.assertEqual(*scores)

    def test_chance_can_be_saved_and_copied(self):
        game = self.game("""
            def result(self, seat):
                import copy
                saved, twin = self.random.getstate(), copy.deepcopy(self.random)
                drawn = {self.random.random(), twin.random()}
                self.random.setstate(saved)
                return Result(0, solved=drawn == {self.random.random()})
        """)
        self.assert_verdicts(self.play(game, "--on", "standard:1"), "solved")

    def test_chance_and_forgotten_state_do_not_depend_on_jobs_or_shards(self):
        game = self.game("""
            seen = []
            def apply(self, seat, action):
                import random
                self.seen.append(action)
                self.left -= self.random.randint(0, 1) + random.randint(0, 1) + (len(self.seen) > 30)
        """)

        def scores(episodes):
            return [(one["instance"], one["score"]) for one in episodes]
        alone = scores(self.play(game, "--on", "standard:40", "--jobs", "1"))
        self.assertGreater(len({score for _, score in alone}), 3)
        for shard in "12":
            self.arena("run", game, "--on", "standard:40", "--shard", f"{shard}/2", "--out", f"part{shard}")
        shutil.rmtree(self.folder / "walk")
        self.arena("merge", "part1", "part2", "--out", "whole")
        self.assertEqual(scores(self.episodes("whole")), alone)
        self.assertIn("left", self.arena("replay", "whole", "random", "standard-2").stdout)

    def test_rules_that_fail_give_no_score_and_name_their_line(self):
        failures = {"def apply(self, seat, action): return [][action]": "IndexError",
                    "def result(self, seat): return Result(6)": "outside `scores`",
                    "def observe(self, seat): return {'a': {1}}": "type set cannot be JSON",
                    "def over(self): return any(iter(int, 1))": "did not answer within 10 s"}
        for change, words in failures.items():
            self.arena("run", self.game(change), "--on", "standard:1", "--out", "out", status=3)
            episodes = self.episodes("out")
            self.assert_fault(episodes, "referee_error", words, self.line_of(change))
            self.assertIsNone(episodes[0]["score"])

    def test_an_agent_cannot_climb_by_making_the_rules_fail_where_it_would_do_badly(self):
        game = self.game("def apply(self, seat, action): self.left -= action // (action + self.left != 6)")
        self.write("set/two.txt", "2")
        self.write("set/four.txt", "4")
        agents = self.agent("twos", "2"), self.agent("ones", "1")
        self.arena("run", game, *agents, "--on", "set", "--out", "out", status=3)
        self.assertEqual([(row["agent"], row["score"]) for row in self.standings("out")], [("ones", -3), ("twos", -1)])

    def test_a_drawing_that_throws_costs_only_the_picture(self):
        game = self.game("def draw(self, seat): return 1 / 0")
        episodes = self.play(game, self.agent("ones", "1"), "--on", "standard:1")
        self.assert_verdicts(episodes, "solved")
        self.assertIn("ZeroDivisionError", self.arena("replay", self.out, "ones", "standard-1").stdout)

    def test_editing_the_rules_or_their_data_plays_again_and_editing_anything_else_does_not(self):
        game = self.game("def generate(self, name):\n    import more\n    return more.N + int(open('data/n').read())")

        def steps_after(file, text):
            self.write(f"walk/{file}", text)
            done = self.arena("run", game, self.agent("ones", "1"), "--on", "standard:1", "--out", "walk/out")
            return "stored" if "already played" in done.stderr else -self.episodes("walk/out")[0]["score"]
        self.write("walk/data/n", "1")
        self.assertEqual(steps_after("more.py", "N = 1\n"), 2)
        self.assertEqual(steps_after("more.py", "N = 2\n"), 3)
        self.assertEqual(steps_after("data/n", "2"), 4)
        for file, text in ("README.md", "Walk."), ("agents/x.py", ""), ("more.py", "N = 2\r\n"):
            self.assertEqual(steps_after(file, text), "stored")

    def test_a_run_folder_opens_without_the_game_and_verifies_only_with_the_same_rules(self):
        self.write("two.txt", "2")
        self.play(self.game(), self.agent("ones", "1"), "--on", "two.txt")
        self.arena("replay", self.out, "ones", "two", "--verify", "--game", "./walk")
        self.assertIn("not the rules", self.arena("replay", self.out, "ones", "two", "--verify", "--game",
                                                  self.game("step_limit = 9"), status=2).stderr)
        shutil.rmtree(self.folder / "walk")
        self.assertIn("left 1", self.arena("replay", self.out, "ones", "two", "--at", "1").stdout)
        self.assertIn("left 0", self.arena("replay", self.out, "ones", "two", "--format", "svg").stdout)
        self.assertIn('id="replay-0"', self.arena("leaderboard", self.out, "--format", "html").stdout)

    def test_agents_can_neither_read_nor_import_the_game(self):
        game = self.game()
        reader = self.agent("reader", f"len(open('{self.folder}/walk/game.py').read()) and 1")
        self.write("walk/beside.py", "import game\n")
        self.folder.chmod(0o755)
        episodes = self.play(game, reader, "json:python3 walk/beside.py", "--on", "standard:1")
        self.assert_verdicts(episodes, "crashed", "crashed")
        details = " ".join(one["detail"] for one in episodes)
        self.assertIn("PermissionError", details)
        self.assertIn("No module named 'game'", details)

    def test_settings_are_typed_by_their_defaults_and_may_be_refused(self):
        game = self.game("""
            settings = {"far": 3, "odds": 0.5, "mode": ["a", 7], "on": False}
            def check_settings(self):
                if self.settings["far"] < 0:
                    raise Refused("far may not be negative")
            def result(self, seat): return Result(0, detail=repr(self.settings))
        """)
        [episode] = self.play(game, "--on", "standard:1", "--set", "odds=1", "--set", "mode=7", "--set", "on=true")
        self.assertEqual(episode["detail"], "{'far': 3, 'odds': 1.0, 'mode': 7, 'on': True}")
        for setting, words in ("far=1.5", "whole number"), ("far=-1", "may not be negative"), ("fare=1", "'far'"):
            self.assertIn(words, self.arena("run", game, "--set", setting, status=2).stderr)

    def test_a_person_picks_or_types_an_action_and_a_slip_is_not_sent(self):
        self.write("four.txt", "4")
        subprocess.run([ARENA, "play", self.game(), "--on", "four.txt", "--out", "out", "--name", "me"],
                       cwd=self.folder, input="q\n2\n\n1\n", text=True, check=True, capture_output=True)
        self.assertEqual(json.loads(self.arena("replay", "out", "me", "four", "--format", "json").stdout)["actions"],
                         [2, 1, 1])


class Examples(GameWorkspace):
    wumpus, lights = ROOT / "tournaments/games/wumpus", ROOT / "tournaments/games/lights-out"

    def test_a_cave_reads_alike_however_it_was_saved_and_a_bad_one_gets_its_line(self):
        cave = "...\nW.P\n.G.\n"
        shown = set()
        for data in cave.encode(), cave.replace("\n", "\r\n").encode("utf-8-sig"), cave.encode("utf-16"):
            (self.folder / "cave.txt").write_bytes(data)
            shown.add(self.arena("show", self.wumpus, "cave.txt").stdout)
        self.assertEqual(len(shown), 1)
        self.assertIn(">  G", shown.pop())
        self.write("bad.txt", "...\nW.X\n.G.\n")
        self.assertIn("bad.txt:2: a cave of 3 rows", self.arena("run", self.wumpus, "--on", "bad.txt", status=2).stderr)

    def test_the_careful_agent_never_dies_and_takes_gold_that_is_safe(self):
        self.write("near.txt", "W..\n...\n.G.\n")
        episodes = self.play(self.wumpus, "careful", "--on", "near.txt", "--on", "classic:30", "--on", "large:10")
        self.assertEqual({one["metrics"]["alive"] for one in episodes}, {1})
        # Forward, grab, two turns, forward and climb.
        self.assertEqual((episodes[0]["verdict"], episodes[0]["score"]), ("solved", 994))

    def test_the_chaser_solves_every_generated_board_in_the_fewest_presses(self):
        self.write("cross.txt", ".#.\n###\n.#.\n")
        episodes = self.play(self.lights, "chaser", "--on", "cross.txt", "--on", "5x5:5", "--on", "7x7:5")
        self.assert_verdicts(episodes, *["solved"] * 11)
        self.assertEqual(episodes[0]["score"], 1)


if __name__ == "__main__":
    unittest.main()
