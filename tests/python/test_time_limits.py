"""A time limit names the agent's own line, and an agent gains nothing by the moment that it is given to say so."""

import re
import textwrap
import unittest

from support import Workspace

ONE_MAZE = ("--on", "classic:1", "--cpu-limit", "0.3", "--wall-limit", "1")


class Case(Workspace):
    def marked(self, name, text):
        """Writes a file, and gives the places of its lines that say HERE."""
        self.write(name, text)
        lines = textwrap.dedent(text).split("\n")
        return [f"{name.split('/', 1)[-1]}:{number}" for number, line in enumerate(lines, 1) if "HERE" in line]

    def assert_stopped_in(self, episode, places, words="still computing"):
        self.assertEqual(episode["verdict"], "time_limit", episode)
        self.assertIn(words, episode["detail"])
        found = re.search(r", in (\S+),", episode["detail"])
        self.assertIn(found and found[1], places, episode["detail"])


class Plugins(Case):
    def test_the_innermost_own_line_is_named_wherever_the_agent_is_stuck(self):
        in_header = self.marked("mouse/util/grind.hpp", """
            #include <algorithm>
            #include <string>
            #include <vector>
            inline void grind(std::vector<std::string>& words) {
              for (;;) words.push_back(std::string(40, 'x')), std::sort(words.begin(), words.end());  // HERE
            }""")
        constructor, thread, asleep, in_sdk = self.marked("mouse/main.cpp", """
            #include <arena/micromouse.hpp>
            #include <thread>
            #include "util/grind.hpp"
            using namespace arena::micromouse;
            volatile int counter;
            struct Mouse {
              explicit Mouse(const Briefing& briefing) : how(briefing.params.number("how")) {
                while (how == 1) counter = counter + 1;  // HERE
              }
              Move act(const Senses&) {
                if (++step < 3) return {Direction::up, 0};
                if (how == 2) std::thread([] { for (;;) counter = counter + 1; }).join();  // HERE
                if (how == 3) std::this_thread::sleep_for(std::chrono::hours(1));  // HERE
                while (how == 4) counter = Random(counter).below(99);  // HERE
                grind(words);
                return {};
              }
              int how, step = 0;
              std::vector<std::string> words;
            };
            ARENA_AGENT(Mouse)""")
        agents = [f"how{how}=mouse" for how in range(5)] + [f"--param=how{how}.how={how}" for how in range(5)]
        episodes = sorted(self.play("micromouse", *agents, *ONE_MAZE), key=lambda episode: episode["agent"])
        self.assert_stopped_in(episodes[0], in_header, "still computing at step 3")
        self.assert_stopped_in(episodes[1], [constructor])
        self.assert_stopped_in(episodes[2], [thread])
        self.assert_stopped_in(episodes[3], [asleep], "asleep or waiting at step 3")
        self.assert_stopped_in(episodes[4], [in_sdk])
        self.assertFalse([episode for episode in episodes if "log ends" in episode["detail"]])

    def test_no_line_of_the_sdk_is_given_as_the_agents_own(self):
        places = self.marked("endless.cpp", """
            #include <arena/micromouse.hpp>
            using namespace arena::micromouse;
            struct Mouse {
              explicit Mouse(const Briefing&) {}
              Move act(const Senses&) {
                for (;;) counter = counter + 1;  // HERE
              }
              volatile int counter = 0;
            };
            ARENA_AGENT(Mouse)""")
        [episode] = self.play("micromouse", "endless.cpp", *ONE_MAZE)
        self.assert_stopped_in(episode, places)
        last_line = 11
        self.assertLessEqual(max(map(int, re.findall(r"endless\.cpp:(\d+)", episode["detail"]))), last_line, episode)


class Python(Case):
    def agent(self, body):
        return self.marked("mouse.py", "import os, random, signal, threading, time\n"
                           "from arena.micromouse import Move, directions\n"
                           "class Mouse:\n    def act(self, now):\n" + textwrap.indent(textwrap.dedent(body), " " * 8))

    def episode(self):
        return self.play("micromouse", "mouse.py", *ONE_MAZE)[0]

    def test_a_loop_that_is_mostly_in_the_library_or_the_sdk_is_named(self):
        places = self.agent("while random.sample(range(999), 99): now.cell.step(directions[0])  # HERE")
        self.assert_stopped_in(self.episode(), places)

    def test_one_long_call_into_c_is_named(self):
        places = self.agent("sum(range(10**15))  # HERE")
        self.assert_stopped_in(self.episode(), places)

    def test_the_busy_thread_is_named_and_not_those_that_wait(self):
        places = self.agent("""
            go = threading.Event()
            busy = threading.Thread(target=lambda: go.wait() and sum(range(10**15)))  # HERE
            busy.start()
            threading.Thread(target=lambda: time.sleep(99)).start()
            go.set()
            busy.join()""")
        self.assert_stopped_in(self.episode(), places)

    def test_a_deadlock_is_named(self):
        places = self.agent("lock = threading.Lock()\nlock.acquire()\nlock.acquire()  # HERE")
        self.assert_stopped_in(self.episode(), places, "asleep or waiting")

    def test_check_names_it_too(self):
        [place] = self.agent("sum(range(10**15))  # HERE")
        self.assertIn(f"in {place},", self.arena("check", "mouse.py", "--cpu-limit", "0.3", status=1).stdout)

    def test_one_that_ignores_the_question_is_charged_nothing_for_it(self):
        self.agent("signal.signal(signal.SIGABRT, signal.SIG_IGN)\nwhile True: pass")
        episode = self.episode()
        self.assert_fault([episode], "time_limit", "still computing at step 1 when")
        self.assertLess(episode["cpu_seconds"], 0.3 + 0.5)

    def test_what_it_does_once_asked_is_no_move_and_its_answer_stays_text(self):
        self.agent(r"""
            def answer(*_):
                self.asked = os.write(2, b"\narena: at \x1b[2J<b>.py:7\n")
            signal.signal(signal.SIGABRT, answer)
            while not hasattr(self, "asked"): pass
            return Move(directions[0], 0)""")
        episode = self.episode()
        self.assert_stopped_in(episode, [r"\x1b[2J<b>.py:7"], "at step 1")
        self.assertEqual(self.actions(episode), [])
        self.assertNotIn("log ends", episode["detail"])


class Programs(Case):
    def test_a_c_program_is_named_when_it_spins_and_when_it_waits_for_no_reply(self):
        spins = self.marked("spins.c", """
            int main(void) {
              for (volatile unsigned n = 0;; ++n) {}  // HERE
            }""")
        waits = self.marked("waits.c", """
            #include <stdio.h>
            int main(void) {
              printf("wallFront\\n");
              return getchar() + 1;  // HERE
            }""")
        episodes = {episode["agent"]: episode for episode in self.play("mms", "spins.c", "waits.c", *ONE_MAZE)}
        self.assert_stopped_in(episodes["spins"], spins)
        self.assert_stopped_in(episodes["waits"], waits, "for input that will never come")

    def test_a_c_program_that_aborts_has_still_crashed(self):
        self.write("aborts.c", "#include <stdlib.h>\nint main(void) { abort(); }")
        self.assert_fault(self.play("mms", "aborts.c", *ONE_MAZE), "crashed", "SIGABRT")

    def test_a_python_program_is_named(self):
        places = self.marked("spins.py", "def main():\n    sum(range(10**15))  # HERE\nmain()")
        self.assert_stopped_in(self.play("mms", "spins.py", *ONE_MAZE)[0], places)

    def test_commands_that_it_prints_once_asked_do_not_count(self):
        self.write("late.py", """
            import signal
            signal.signal(signal.SIGABRT, lambda *_: print("turnLeft", flush=True))
            while True: pass""")
        [episode] = self.play("mms", "late.py", *ONE_MAZE)
        self.assert_verdicts([episode], "time_limit")
        self.assertEqual(self.actions(episode), [])


if __name__ == "__main__":
    unittest.main()
