"""Agents that were written for UC Irvine's Minesweeper course."""

from support import Workspace

# The start is at the bottom left. The top right cell is safe, and no zero leads to it.
WORLD = "3 5\n1 1\n0 0 0 1 0\n0 0 0 1 1\n0 0 0 0 0\n"


def my_ai(*moves, check="pass"):
    """It makes these moves, each given with the number that it must have been told."""
    return f"""
        from AI import AI
        from Action import Action

        class MyAI(AI):
            def __init__(self, rowDimension, colDimension, totalMines, startX, startY):
                {check}
                self.moves = iter({moves!r})

            def getAction(self, number):
                told, kind, *cell = next(self.moves)
                assert told is None or number == told, (number, told)
                return Action(AI.Action[kind], *cell)
    """


class Irvine(Workspace):
    WIN = my_ai((0, "UNCOVER", 2, 1), (2, "FLAG", 3, 1), (-1, "UNCOVER", 9, 9), (-1, "UNCOVER", 3, 0),
                (2, "UNCOVER", 4, 0), (2, "UNCOVER", 4, 2),
                check="assert (rowDimension, colDimension, totalMines, startX, startY) == (3, 5, 3, 0, 0)")

    def on_world(self, agent):
        return self.play("minesweeper", agent, "--on", self.write("world.txt", WORLD))

    def test_a_lone_file_is_told_what_its_course_would_tell_it(self):
        self.assert_verdicts(self.on_world(self.write("MyAI-1.py", self.WIN)), "solved")

    def test_the_courses_whole_folder_plays_its_my_ai(self):
        self.write("team/src/MyAI.py", self.WIN + "\n        import helper")
        self.write("team/src/helper.py", "")
        self.write("team/src/Main.py", "import World\nraise SystemExit(1)")
        self.write("team/Makefile", "all:")
        self.assert_verdicts(self.on_world("team"), "solved")

    def test_leaving_is_a_loss_and_no_fault(self):
        self.assert_fault(self.on_world(self.write("MyAI.py", my_ai((0, "LEAVE")))), "failed", "gave up on step 1")

    def test_going_round_in_circles_ends_at_the_courses_limit(self):
        self.assert_verdicts(self.on_world(self.write("MyAI.py", my_ai(*[(0, "UNCOVER", 0, 0)] * 31))), "failed")

    def test_the_first_cell_of_a_generated_board_is_opened_for_it(self):
        self.write("MyAI.py", my_ai((0, "LEAVE"), check="assert (startX, startY) == (15, 7)"))
        self.assert_fault(self.play("minesweeper", "MyAI.py", "--on", "expert:1", "--set", "first_click=opening"),
                          "failed", "gave up on step 2")
