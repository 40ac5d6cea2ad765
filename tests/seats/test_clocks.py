"""No clock runs against a seat while its rival is to move, and a move has a limit of its own."""

import sys
import unittest
import zipfile

from support import Table, base

BURN = """
def burn(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
"""
PROGRAM = "import sys, time" + BURN + """\
for move, line in enumerate(sys.stdin, 1):
    {}
    print('{{"action": ""}}', flush=True)
"""
JAVA = """
    import arena.custom.*;
    public class Bot implements CustomAgent {{
        volatile long last;
        int moves;
        public Object act(Json seen) {{
            ++moves;
            {}
            return "";
        }}
    }}
"""


class Kinds(Table):
    def burner(self, name, *body):
        return self.agent(name, *body, before=BURN)

    def program(self, name, line):
        return f"{name}=json:{sys.executable} {self.write(f'{name}_program.py', PROGRAM.format(line))}"

    def java(self, name, lines):
        self.write(f"{name}/Bot.java", JAVA.format(lines))
        return name


class Waiting(Kinds):
    # Each seat sleeps 1.2 s in all, and so passes its limit only if its rival's time counts too.
    SLOW, LIMIT = "time.sleep(0.4)", ("--wall-limit", 2, "--jobs", 4)

    def test_no_kind_of_agent_is_charged_its_rivals_time(self):
        episodes = self.match(self.agent("python", self.SLOW), self.program("program", self.SLOW), *self.LIMIT)
        self.assert_no_fault(episodes["python"] + episodes["program"])

    def test_nor_is_a_remote_agent_at_either_end(self):
        _, remote = self.serve(base.ARENA, "expose", self.agent("served", self.SLOW), "--game", "./witness.py",
                               "--listen", "127.0.0.1:0")
        episodes = self.match(f"remote={remote}", "served.py", *self.LIMIT)
        self.assert_no_fault(episodes["remote"] + episodes["served"])

    def test_a_seats_own_waiting_adds_up_over_its_moves_and_is_blamed_on_it(self):
        _, remote = self.serve(base.ARENA, "expose", self.agent("python", self.SLOW), "--game", "./witness.py",
                               "--listen", "127.0.0.1:0")
        episodes = self.match(self.agent("quick"), "python.py", self.program("program", self.SLOW), f"remote={remote}",
                              "--wall-limit", 0.7, "--set", "turns=20", "--jobs", 4)
        self.assert_no_fault(episodes.pop("quick"))
        for played in episodes.values():
            self.assert_verdicts(played, "time_limit", "time_limit")

    def test_a_java_agents_threads_stand_still(self):
        java = self.java("java", """
            if (moves == 1) new Thread(() -> { while (true) note(); }).start();
            String[] said = (seen.get("rival").text() + " 0 0 0").trim().split(" ");
            for (double note : notes) assert note < Double.parseDouble(said[1]) || note > Double.parseDouble(said[2]);
            for (int count = notes.size(); notes.size() == count;) Thread.yield();
            return "";
        }
        static java.util.Queue<Double> notes = new java.util.concurrent.ConcurrentLinkedQueue<>();
        static Object note() {
            notes.add(System.nanoTime() / 1e9);
            java.util.concurrent.locks.LockSupport.parkNanos(1000000);""")
        episodes = self.match(java, self.sleeper(0.05))
        self.assert_no_fault(episodes["java"] + episodes["rival"])


class MoveLimit(Kinds):
    def alone(self, *arguments):
        """Plays the game with one seat."""
        self.write("alone.py", (self.folder / "witness.py").read_text().replace("seats = 2", "seats = 1"))
        return self.play("./alone.py", *arguments, "--on", "standard:1")

    def test_an_agent_that_is_stuck_in_a_move_is_ended_promptly_with_its_step_and_line(self):
        stuck = [(self.agent("python", "while self.moves == 3: pass"), "python.py:6"),
                 (self.program("program", "while move == 3: pass"), "program_program.py:7"),
                 (self.java("java", "while (moves == 3) ++last;"), "Bot.java:8")]
        for agent, line in stuck:
            with self.subTest(agent):
                episodes = self.alone(agent, "--move-limit", 0.2, "--cpu-limit", 60)
                self.assert_fault(episodes, "time_limit", f"at step 3, in {line},", "0.2 s of CPU time for a move")
                self.assertLess(episodes[0]["cpu_seconds"], 2)

    def test_each_move_has_the_limit_afresh_and_sleep_is_free(self):
        agents = self.burner("python", "burn(0.04)", "time.sleep(0.12)"), self.program("program", "burn(0.04)")
        self.assert_verdicts(self.alone(*agents, "--move-limit", 0.1), "solved", "solved")

    def test_a_move_that_is_over_the_limit_by_less_than_the_wardens_tick_does_not_count(self):
        agents = (self.burner("python", "burn(0.008 * (self.moves == 6))"),
                  self.program("program", "burn(0.008 * (move == 6))"))
        for episode in self.alone(*agents, "--move-limit", 0.003):
            self.assert_fault([episode], "time_limit", "at step 6")
            self.assertEqual(len(self.actions(episode)), 5)

    def test_the_first_move_has_a_second_more(self):
        agents = self.burner("a", "burn(0.8 * (self.moves == 1))"), self.burner("b", "burn(1.2)")
        episodes = sorted(self.alone(*agents, "--move-limit", 0.05), key=lambda episode: episode["agent"])
        self.assert_verdicts(episodes, "solved", "time_limit")
        self.assertIn("at step 1", episodes[1]["detail"])

    def test_so_has_that_of_each_episode_of_a_process_that_is_used_again(self):
        episodes = self.alone(self.burner("a", "burn(0.6 * (self.moves == 1))"), "--on", "standard:3", "--jobs", 1,
                              "--move-limit", 0.05, "--reuse-process")
        self.assertEqual({episode["verdict"] for episode in episodes}, {"solved"})

    def test_in_a_match_it_forfeits_that_seat_alone(self):
        episodes = self.match(self.burner("steady", "burn(0.04)"), self.agent("stuck", "while self.moves == 2: pass"),
                              "--move-limit", 0.1)
        self.assert_no_fault(episodes["steady"])
        for episode in episodes["stuck"]:
            self.assert_fault([episode], "time_limit", "at step 2, in stuck.py:6,")

    def test_it_holds_for_a_plugin_of_a_built_in_game_and_in_every_command_that_has_a_cpu_limit(self):
        self.write("mouse.cpp", """\
            #include <arena/micromouse.hpp>
            using namespace arena::micromouse;
            struct Mouse {
              volatile int moves = 0;
              Move act(const Senses&) {
                for (moves = moves + 1; moves == 2;) {}
                return {Direction::up, 1};
              }
            };
            ARENA_AGENT(Mouse)
        """)
        words, limit = "0.1 s of CPU time for a move", ("--move-limit", 0.1)
        self.write("cup.toml", "game = 'micromouse'\non = 'classic:1'\nmove-limit = 0.1\n")
        self.assert_fault(self.play("cup.toml", "mouse.cpp"), "time_limit", "at step 2, in mouse.cpp:6,", words)
        self.assertIn(words, self.arena("check", "mouse.cpp", "--on", "classic-1", *limit, status=1).stdout)
        _, remote = self.serve(base.ARENA, "expose", "mouse.cpp", "--listen", "127.0.0.1:0", *limit)
        self.assert_fault(self.play("micromouse", remote, "--on", "classic:1"), "time_limit", words)
        self.assertIn("--move-limit", self.arena("compare", "--help").stdout)

    def test_an_assignment_grades_by_it_and_tells_its_students(self):
        self.write("lab.toml", "title = 'Lab'\ngame = 'micromouse'\nmove_limit = 0.1\n"
                               "[[part]]\nname = 'a'\non = 'classic:1'\npoints = 1\nrule = 'solved'\n")
        self.write("class/ada/agent.py",
                   "import arena.micromouse\nclass A:\n def act(self, senses):\n  while True: pass\n")
        self.arena("grade", "lab.toml", "class", "--out", "graded")
        told = "".join(file.read_text() for file in (self.folder / "graded").rglob("*.html"))
        self.assertIn("0.1 s of CPU time for a move", told)
        self.assertIn("--move-limit 0.1", told)
        self.arena("bundle", "students", "lab.toml", "--out", "handout.zip")
        with zipfile.ZipFile(self.folder / "handout.zip") as handout:
            texts = {name.rpartition("/")[2]: handout.read(name) for name in sorted(handout.namelist(), key=len)[::-1]}
        self.assertIn(b"move_limit = 0.1\n", texts["assignment.toml"])
        self.assertIn(b"0.1 s for a move", texts["README.md"])


if __name__ == "__main__":
    unittest.main()
