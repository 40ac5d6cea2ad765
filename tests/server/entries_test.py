"""Which submission counts, tries, resending and cancelling."""
import itertools
import sqlite3
import unittest
from contextlib import closing

from served import ServedTest, bundled, eventually

CUP = 'game = "maze"\non = "rect-3x3:8"\nwall-limit = 3000\n[server]\n'
PERFECT = bundled("maze", "reference")
BROKEN = b"def act(:\n"


def agent(body, before=""):
    lines = ["import time", "from arena.maze import Answer", before, "class Mine:", "    def act(self, maze):"]
    return "\n".join([*lines, f"        {body}\n"]).encode()


WRONG = agent("return Answer()")
SLEEPER = agent("time.sleep(9999)")


class Entry(ServedTest):
    def test_an_upload_that_does_not_build_replaces_none_that_does_and_says_so(self):
        served = self.served(CUP)
        token = served.tokens[0]
        served.play(token, "a.py", BROKEN)
        self.assertIn("1 is the one that counts, and it does not build", served.call("me", token)[1]["warning"])
        served.play(token, "a.so", PERFECT)
        self.assertIsNone(served.call("me", token)[1]["warning"])
        (served.path / "a.py").write_bytes(BROKEN)
        sent = served.arena("submit", "a.py", "--to", served.url, "--token", token)
        self.assertIn("Submission 3 does not build, so submission 2 still counts.", sent.stderr)
        me = served.call("me", token)[1]
        self.assertEqual([(one["builds"], one["counts"]) for one in me["submissions"]],
                         [(False, False), (True, True), (False, False)])
        served.admin("close")
        served.admin("release")
        eventually(lambda: served.board("final") == {"first": 1})
        self.assertEqual(served.board(), {"first": 1})
        served.admin("export", "lot")
        self.assertEqual((served.path / "lot/submissions/000/a.so").read_bytes(), PERFECT)

    def test_a_chosen_entry_counts_until_the_choice_is_taken_back_and_not_after_closing(self):
        served = self.served(CUP)
        token, other = served.tokens
        good, _ = served.play(token, "a.so", PERFECT)
        self.assertEqual(served.post(f"submissions/{good}/choose", other)[0], 404)
        self.assertEqual(served.post(f"submissions/{good}/choose", token)[1]["chosen"], good)
        poor, _ = served.play(token, "a.py", WRONG)
        self.assertIn(f"You chose submission {good}", served.call("me", token)[1]["warning"])
        self.assertEqual(served.post("submissions/latest/choose", token)[1]["entry"], poor)
        eventually(lambda: served.board() == {"first": 0})

        served.admin("freeze")
        served.post(f"submissions/{good}/choose", token)
        organiser = served.organiser()
        eventually(lambda: served.call("organiser/leaderboard", organiser)[1]["standings"][0]["score"] == 1)
        self.assertEqual(served.board(), {"first": 0})

        served.admin("close")
        self.assertEqual(served.post(f"submissions/{poor}/choose", token)[0], 403)
        served.admin("release")
        eventually(lambda: served.board("final") == {"first": 1})

    def test_choosing_one_that_does_not_build_takes_a_second_word(self):
        served = self.served(CUP)
        token = served.tokens[0]
        served.play(token, "a.so", PERFECT)
        number, _ = served.play(token, "a.py", BROKEN)
        self.assertEqual(served.post(f"submissions/{number}/choose", token)[0], 409)
        self.assertEqual(served.post(f"submissions/{number}/choose?anyway=1", token)[1]["entry"], number)

    def test_the_final_falls_back_even_if_the_last_upload_had_not_been_built_when_it_closed(self):
        served = self.served(CUP)
        token = served.tokens[0]
        served.play(token, "a.so", PERFECT)
        number, _ = served.play(token, "a.py", BROKEN)
        served.kill()
        served.change_ledger("UPDATE states SET builds = NULL WHERE submission = ?", number)
        served.change_ledger("DELETE FROM judgements WHERE submission = ?", number)
        served.admin("close")
        self.assertIn("has not yet judged", served.admin("export", "lot").stderr)
        served.admin("release")
        served.start()
        eventually(lambda: served.board("final"))
        self.assertEqual(served.board("final"), {"first": 1})

    def test_an_entry_that_stops_building_gives_way_unless_the_machine_has_changed(self):
        served = self.served(CUP)
        for token in served.tokens:
            served.play(token, "a.so", PERFECT)
            number, _ = served.play(token, "a.py", WRONG)
            served.spoil(number)
        served.change_ledger("UPDATE states SET built_with = 'an older Python' WHERE submission = ?", number)
        served.admin("close")
        served.admin("release")
        organiser = served.organiser()
        problem = eventually(lambda: served.call("organiser/queue", organiser)[1]["final"]["problem"])
        self.assertRegex(problem, "submission 4: it built before, .* On a server you can cancel the submission")
        self.assertEqual(served.call("final")[0], 403)
        self.assertEqual(served.admin("cancel", "9").returncode, 2)
        served.admin("cancel", "4")
        self.assertEqual(eventually(lambda: served.board("final")), {"first": 1, "second": 1})
        self.assertRegex(served.admin("log").stdout, "no longer builds +submission 2")

    def test_an_entry_that_fails_when_judged_again_on_a_changed_machine_is_withheld(self):
        served = self.served(CUP)
        token = served.tokens[0]
        served.play(token, "a.so", PERFECT)
        number, _ = served.play(token, "a.py", WRONG)
        served.spoil(number)
        served.change_ledger("UPDATE states SET built_with = 'an older Python' WHERE submission = ?", number)
        organiser = served.restart(CUP.replace(":8", ":9")).organiser()
        eventually(lambda: "it built before" in str(served.call("organiser/queue", organiser)[1]))
        self.assertIsNone(served.call(f"submissions/{number}", token)[1].get("result"))
        self.assertEqual(served.call("me", token)[1]["entry"], number)

    def test_choices_cannot_flood_the_log(self):
        served = self.served(CUP)
        token = served.tokens[0]
        number, _ = served.play(token, "a.so", PERFECT)
        routes = itertools.cycle([f"submissions/{number}/choose", "submissions/latest/choose"])
        eventually(lambda: "too often" in served.post(next(routes), token)[1].get("error", ""))
        self.assertLess(served.admin("log").stdout.count("choose"), 35)

    def test_lost_run_folders_are_played_again(self):
        served = self.served(CUP.replace("[server]", 'agents = ["reference"]\n[server]'))
        served.play(served.tokens[0], "a.py", WRONG)
        served.admin("close")
        served.admin("release")
        eventually(lambda: served.board("final"))
        served.kill()
        for file in served.path.glob("out/**/run.sqlite*"):
            file.unlink()
        served.start()
        for route in ["leaderboard", "final"]:
            eventually(lambda: served.board(route) == {"reference": 1, "first": 0})

    def test_only_accepted_languages_are_offered_and_built(self):
        for cup in ['accept = ["python"]\n' + CUP, CUP + 'accept = "Python"\n']:
            served = self.served(cup)
            token = served.tokens[0]
            self.assertEqual([one["language"] for one in served.call("materials", token)[1]["starters"]], ["python"])
            self.assertIn("Python", served.play(token, "a.so", PERFECT)[1]["build_error"])
            self.assertIsNone(served.play(token, *served.starter("python"))[1]["build_error"])


class Resending(ServedTest):
    def test_it_is_harmless_even_past_the_quota_the_deadline_and_a_restart(self):
        served = self.served(CUP + "quota = 1\n")
        token, other = served.tokens
        status, first = served.upload(token, "a.so", PERFECT, key="k-1")
        self.assertEqual(status, 201)
        self.assertEqual(served.upload(other, "a.so", PERFECT, key="k-1")[0], 201)
        self.assertEqual(served.upload(token, "a.so", PERFECT + b" ", key="k-1")[0], 409)
        self.assertEqual(served.upload(token, "a.so", PERFECT, key="no%20good")[0], 400)
        status, refusal = served.upload(token, "a.so", PERFECT, key="k-2")
        self.assertEqual(status, 429)
        self.assertAlmostEqual(refusal["retry_after"], 86400, delta=600)
        served.admin("close")
        served.kill()
        status, again = served.start().upload(token, "a.so", PERFECT, key="k-1")
        self.assertEqual((status, again["id"]), (200, first["id"]))
        me = served.call("me", token)[1]
        self.assertEqual(len(me["submissions"]), 1)
        self.assertEqual(me["quota_returns"][10:], first["received"][10:])
        self.assertGreater(me["quota_returns"], first["received"])


class Tries(ServedTest):
    def test_a_try_plays_a_few_instances_costs_no_quota_and_counts_for_nothing(self):
        served = self.served(CUP + "quota = 1\ntries = 2\n")
        token = served.tokens[0]
        first, result = served.play(token, "a.py", agent("print('hello'); return 1 / 0"), "tries")
        self.assertEqual(result["verdicts"], {"crashed": 3})
        self.assertIn('a.py", line 6', result["example_failure"]["detail"])
        episodes = served.call(f"submissions/{first}/episodes", token)[1]
        self.assertEqual([one["position"] for one in episodes], [0, 2, 5])
        self.assertIn("hello", served.call(f"submissions/{first}/episodes/5", token)[1]["replay"]["log"])
        self.assertEqual(served.post(f"submissions/{first}/choose", token)[0], 409)

        second, _ = served.play(token, "a.so", PERFECT, "tries")
        self.assertEqual(served.call(f"submissions/{first}", token)[0], 404)
        me = served.call("me", token)[1]
        self.assertEqual((me["try"]["id"], me["quota_left"], me["submissions"], me["entry"]), (second, 1, [], None))
        with closing(sqlite3.connect(served.path / "out/run.sqlite")) as records:
            self.assertEqual(records.execute("SELECT DISTINCT verdict FROM records").fetchall(), [("solved",)])
        self.assertTrue(any(served.upload(token, "a.so", PERFECT, "tries")[0] == 429 for _ in range(10)))
        served.play(served.tokens[1], "a.so", PERFECT)
        eventually(lambda: served.board() == {"second": 1})
        self.assertEqual(served.upload(token, "a.so", PERFECT)[0], 201)

    def test_tries_that_are_never_built_do_not_pile_up(self):
        served = self.served(CUP)
        token = served.tokens[0]
        stuck = agent("pass", "time.sleep(9999)")
        for _ in range(4):
            served.post(f"submissions/{served.upload(token, 'a.py', stuck, 'tries')[1]['id']}/cancel", token)
        self.assertEqual(served.change_ledger("SELECT sum(length(content)) FROM submissions"), [(len(stuck),)])

    def test_a_try_gives_the_compilers_warnings(self):
        served = self.served(CUP)
        source = b"int half(int x) {\n  if (x) return 1;\n}\nint main() { return half(1); }\n"
        self.assertRegex(served.play(served.tokens[0], "a.cpp", source, "tries")[1]["warnings"], "a.cpp:3:.*warning")

    def test_a_try_ends_at_its_first_time_limit(self):
        served = self.served(CUP.replace("3000", "0.2"), "--jobs", "1")
        self.assertEqual(served.play(served.tokens[0], "a.py", SLEEPER, "tries")[1]["verdicts"], {"time_limit": 1})


class Queue(ServedTest):
    """No sleeper here would wake before the test gives up, so nothing in it may wait for one."""

    def test_sleepers_hold_up_neither_another_person_nor_their_own_fix(self):
        served = self.served(CUP, "--jobs", "1", names=[f"p{i}" for i in range(5)])
        at_import = agent("pass", "time.sleep(9999)")
        asleep = [served.upload(token, "a.py", source)[1]["id"]
                  for token, source in zip(served.tokens, [SLEEPER, SLEEPER, SLEEPER, at_import])]
        eventually(lambda: served.call(f"submissions/{asleep[2]}", served.tokens[2])[1]["state"] == "playing")
        self.assertEqual(served.play(served.tokens[4], "a.so", PERFECT)[1]["verdicts"], {"solved": 8})
        self.assertEqual(served.play(served.tokens[0], "a.so", PERFECT)[1]["verdicts"], {"solved": 8})
        for token, number in zip(served.tokens[:3], asleep):
            upload = served.call(f"submissions/{number}", token)[1]
            self.assertEqual((upload["progress"], upload["first_fault"]), ([0, 8], None))

    def test_a_slow_agent_gets_its_usual_result_though_quick_ones_go_first(self):
        served = self.served(CUP.replace(":8", ":4"), "--jobs", "1")
        name, starter = served.starter("python")
        slow = starter.replace(b"answer = Answer()", b"import time; time.sleep(1); answer = Answer()")
        number = served.upload(served.tokens[0], name, slow)[1]["id"]
        expected = served.play(served.tokens[1], name, starter)[1]
        for _ in range(3):
            served.play(served.tokens[1], "a.so", PERFECT)
        result = served.played(served.tokens[0], number)
        self.assertEqual((result["score"], result["verdicts"]), (expected["score"], expected["verdicts"]))

    def test_the_first_fault_shows_while_it_plays_and_cancelling_ends_it(self):
        served = self.served(CUP.replace('"rect-3x3:8"', '["rect-3x3:1", "rect-4x4:3"]'), "--jobs", "1")
        token = served.tokens[0]
        good, _ = served.play(token, "a.so", PERFECT)
        own = "submissions/%d" % served.upload(token, "a.py", agent("1 / (maze.size() - 9); time.sleep(9999)"))[1]["id"]
        fault = eventually(lambda: served.call(own, token)[1]["first_fault"])
        self.assertIn("ZeroDivisionError", fault["detail"])
        self.assertEqual(served.call(f"{own}/episodes/{fault['position']}", token)[1]["verdict"], "crashed")
        self.assertEqual(served.call(own + "/episodes", token)[0], 409)

        self.assertEqual(served.post(own + "/cancel", served.tokens[1])[0], 404)
        self.assertEqual(served.post(own + "/cancel", token)[1]["state"], "cancelled")
        self.assertEqual(served.post(f"submissions/{good}/cancel", token)[0], 409)
        self.assertEqual(served.call("me", token)[1]["entry"], good)
        organiser = served.organiser()
        self.assertEqual(served.call("organiser/queue", organiser)[1]["tasks"], [])
        served.kill()
        self.assertEqual(served.start().call("organiser/queue", organiser)[1]["tasks"], [])


class Versions(ServedTest):
    def back_to_version_1(self, served):
        served.kill()
        for table in ["organisers", "states", "choices", "appearances", "actions"]:
            served.change_ledger(f"DROP TABLE {table}")
        for column in ["disqualified", "other_ids"]:
            served.change_ledger(f"ALTER TABLE participants DROP COLUMN {column}")
        served.change_ledger("PRAGMA user_version = 1")

    def test_a_final_that_version_1_opened_again_after_its_release_keeps_the_later_uploads(self):
        served = self.served(CUP)
        served.play(served.tokens[0], "a.so", PERFECT)
        served.admin("close")
        served.admin("release")
        eventually(lambda: served.board("final"))
        self.back_to_version_1(served)
        served.change_ledger("DELETE FROM switches WHERE name = 'closed'")
        served.change_ledger("UPDATE switches SET since = since - 86400")
        self.assertEqual(served.start().board("final"), {"first": 1})

    def test_a_final_that_version_1_released_keeps_the_last_upload_though_it_did_not_build(self):
        served = self.served(CUP)
        token = served.tokens[0]
        served.play(token, "a.so", PERFECT)
        number, _ = served.play(token, "a.py", BROKEN)
        served.post(f"submissions/{number}/choose?anyway=1", token)
        served.admin("close")
        served.admin("release")
        eventually(lambda: served.board("final") == {"first": 0})
        self.back_to_version_1(served)
        served.start()
        self.assertEqual(served.board("final"), {"first": 0})
        self.assertEqual([one["builds"] for one in served.call("me", token)[1]["submissions"]], [False, True])
        self.assertEqual(len(served.call("submissions/1/episodes", token)[1]), 8)


if __name__ == "__main__":
    unittest.main()
