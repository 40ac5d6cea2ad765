"""The Java SDK, held against the Python one, and its host in the sandbox."""
import json
import re
import shlex

from support import DATA, HERE, JAVAC, JavaTest, starter

TROUBLED = HERE / "agents/Troubled.java"

EVERY_COMMAND_IN_JAVA = """
import static arena.mms.Command.*;
import arena.mms.*;
import java.util.*;

class Talker implements MmsAgent {
    final Iterator<Command> script;
    boolean echo = true;

    Talker(Briefing maze) {
        arena.Random random = new arena.Random(maze.seed - 5);
        List<Integer> order = new ArrayList<>(List.of(1, 2, 3, 4, 5));
        random.shuffle(order);
        Cell cell = new Cell(1, 1).step(Heading.NORTH_WEST);
        String told = order + " " + random.below(2000000000) + " " + (long) (random.real() * 1e15) + " "
                + (int) maze.params.number("n") + " " + (maze.params.flag("f") ? 1 : 0) + " " + maze.moveLimit + " é";
        script = List.of(setText(cell, told), askWall(Side.BACK_LEFT, 2), askWall(Side.FRONT), getStat("score"),
                moveForwardHalf(), turnLeft45(), turnRight45(), moveForward(9), turnLeft(), turnRight(), ackReset(),
                setWall(cell, 'n'), clearWall(cell, 'e'), setColor(cell, 'r'), clearColor(cell), clearAllColor(),
                clearText(new Cell(-1, 0)), clearAllText(), stop()).iterator();
    }

    public Command act(Senses now) {
        echo = !echo;
        return !echo ? script.next() : setText(now.cell, now.reply.ordinal() + " " + (long) now.number + " " + now.halfY
                + " " + now.heading.ordinal() + " " + (now.wallBack ? 1 : 0));
    }
}
"""
EVERY_COMMAND_IN_PYTHON = """
from arena.mms import *

class Talker:
    def __init__(self, maze):
        random = Random(maze.seed - 5)
        order = [1, 2, 3, 4, 5]
        random.shuffle(order)
        cell = Cell(1, 1).step(Heading.north_west)
        told = (f"{order} {random.below(2000000000)} {int(random.real() * 1e15)} {int(maze.params.number('n'))} "
                f"{int(maze.params.flag('f'))} {maze.move_limit} é")
        self.script = iter([
            set_text(cell, told), ask_wall(Side.back_left, 2), ask_wall(Side.front), get_stat("score"),
            move_forward_half(), turn_left_45(), turn_right_45(), move_forward(9), turn_left(), turn_right(),
            ack_reset(), set_wall(cell, "n"), clear_wall(cell, "e"), set_color(cell, "r"), clear_color(cell),
            clear_all_color(), clear_text(Cell(-1, 0)), clear_all_text(), stop()])
        self.echo = True

    def act(self, now):
        self.echo = not self.echo
        return next(self.script) if not self.echo else set_text(
            now.cell, f"{int(now.reply)} {int(now.number)} {now.half_y} {int(now.heading)} {int(now.wall_back)}")
"""


def line_of(mark):
    lines = TROUBLED.read_text().splitlines()
    return f"Troubled.java:{1 + next(at for at, line in enumerate(lines) if line.endswith('// ' + mark))}"


class Sdk(JavaTest):
    def test_starters_make_the_moves_of_the_python_starters(self):
        sets = {"maze": ["--on", "tri-8x5-multi:2", "--on", "edge-cases:2"], "minesweeper": ["--on", "intermediate:3"],
                "micromouse": ["--on", "classic:2", "--set", "goal=hidden"], "mms": ["--on", "classic:2"]}
        for game, options in sets.items():
            with self.subTest(game):
                self.arena("new", game, "--lang", "java", "--out", game)
                self.write("agent.py", starter(game, "agent.py"))
                played = self.play(game, f"{game}/MyAgent.java", "agent.py", *options)
                self.assertTrue(all(self.actions(played["MyAgent"])), played)
                self.assertEqual(self.actions(played["MyAgent"]), self.actions(played["agent"]))

    def test_commands_senses_params_and_the_random_stream_are_those_of_python(self):
        params = [f"--param={name}.{value}" for name in "jp" for value in ("n=1e3", "f=yes")]
        played = self.play("mms", "j=" + self.write("Talker.java", EVERY_COMMAND_IN_JAVA),
                           "p=" + self.write("talker.py", EVERY_COMMAND_IN_PYTHON), "--on", "classic:1", *params)
        self.assertEqual(len(self.actions(played["j"])[0]), 37, played)
        self.assertEqual(self.actions(played["j"]), self.actions(played["p"]))

    def test_a_minesweeper_agent_can_give_up(self):
        self.write("Quitter.java", """import arena.minesweeper.*;
            class Quitter implements MinesweeperAgent {
                public Move act(Board board) { Move move = new Move(); move.giveUp = true; return move; } }""")
        played = self.play("minesweeper", "Quitter.java", "--on", "beginner:1")
        self.assert_ended(played["Quitter"], "failed", "gave up on step 1")

    def test_plain_javac_compiles_a_starter_with_the_line_that_new_prints(self):
        printed = self.arena("new", "micromouse", "--lang", "java", "--out", "my mouse").stdout
        self.run_program(*JAVAC, *shlex.split(re.search("javac (.*)", printed)[1]))
        self.assertTrue((self.folder / "my mouse/classes/MyAgent.class").exists())
        self.assertIn("is an agent for micromouse", self.arena("check", "my mouse").stdout)

    def test_parsers_refuse_damaged_input_and_nothing_worse(self):
        self.run_program(*JAVAC, "-sourcepath", f"{DATA}/java/src:{DATA}/java/host", "-d", ".", HERE / "Parsers.java")
        self.run_program("java", "arena.build.Parsers")


class Host(JavaTest):
    def troubled(self, deeds, *options, on="rect-3x3:1"):
        return self.play("maze", *(f"{deed}={TROUBLED}" for deed in deeds),
                         *(f"--param={deed}.do={deed}" for deed in deeds), "--on", on, *options)

    def answer(self, episode):
        return [int(number) for number in re.findall(r"-?\d+", json.dumps(self.actions([episode])[0]))]

    def test_an_exception_names_the_agents_own_line_and_none_of_the_sdks(self):
        played = self.troubled(["index", "recurse", "nothing", "trespass"])
        self.assert_ended(played["index"], "crashed", "ArrayIndexOutOfBoundsException", line_of("index"))
        self.assertNotIn("Protocol", played["index"][0]["detail"])
        self.assert_ended(played["recurse"], "crashed", "recursion is too deep", line_of("recurse"))
        self.assert_ended(played["nothing"], "crashed", "act returned null")
        self.assert_ended(played["trespass"], "crashed", "AccessDeniedException: /etc/passwd")

    def test_a_time_limit_names_the_line_and_its_callers(self):
        self.assert_ended(self.troubled(["loop"], "--cpu-limit", "1")["loop"], "time_limit",
                          f"in {line_of('loop')}, called from {line_of('caller')}, called from")

    def test_garbage_changes_no_verdict_and_exhaustion_is_the_memory_limit(self):
        played = self.troubled(["churn", "hoard", "machine"], "--memory-limit", "200")
        self.assertEqual(self.answer(played["churn"][0]), [60 * 1024], played)
        self.assert_ended(played["hoard"], "memory_limit", "Java heap was full", "200 MiB")
        cores, heap_mib = self.answer(played["machine"][0])
        self.assertEqual(cores, 1)
        self.assertTrue(100 <= heap_mib <= 106, heap_mib)

    def test_printing_goes_to_the_log_and_temporary_files_to_the_scratch_folder(self):
        played = self.troubled(["print", "write"])
        self.assertEqual(self.answer(played["print"][0]), [-1])
        self.assertEqual(self.replay(played["print"][0])["log"], "through System.out\naround it\n")
        self.assertEqual(self.answer(played["write"][0]), [4])

    def test_shuffles_hash_codes_and_immutable_sets_repeat(self):
        answers = [self.answer(episode) for episode in self.troubled(["chance"], on="rect-3x3:5")["chance"]]
        self.assertGreaterEqual(len(answers[0]), 30)
        self.assertEqual(answers, [answers[0]] * 5)

    def test_a_reused_process_plays_each_episode(self):
        played = self.troubled(["write"], "--reuse-process", "--jobs", "1", on="rect-3x3:3")
        self.assertEqual([self.answer(episode) for episode in played["write"]], [[4]] * 3)
