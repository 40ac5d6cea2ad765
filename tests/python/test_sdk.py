"""The SDK on its own. Its messages are held against the protobuf library's."""

import random
import unittest

from support import generated

from arena import Params, Random, flags, maze, micromouse, minesweeper
from arena import _wire as wire
from arena._episode import AgentError, Episode

agent_pb = generated("v1.agent")
flags_pb = generated("flags.v1.flags")
maze_pb = generated("maze.v1.maze")
mouse_pb = generated("micromouse.v1.micromouse")
mines_pb = generated("minesweeper.v1.minesweeper")


def episode(game, act, briefing=None, **start):
    """An episode of an agent that keeps its briefing in `act.briefing`."""
    class Agent:
        def __init__(self, briefing):
            act.briefing = briefing

        def act(self, view):
            return act(view)

    start = agent_pb.Start(game=game, briefing=briefing.SerializeToString() if briefing else b"", **start)
    return Episode(Agent, game, wire.Message(start.SerializeToString()))


class Wire(unittest.TestCase):
    def test_random_mazes_are_read_as_protobuf_wrote_them(self):
        dice = random.Random(1)
        for _ in range(200):
            size = dice.randrange(1, 20)
            rooms = [[dice.getrandbits(dice.randrange(1, 32)) for _ in range(dice.randrange(4))] for _ in range(size)]
            points = [(dice.uniform(-1e9, 1e9), dice.random()) for _ in rooms]
            sent = maze_pb.Observation(start=dice.randrange(300), finish=dice.randrange(2), degrees=map(len, rooms),
                                       neighbours=sum(rooms, []), x=[x for x, _ in points], y=[y for _, y in points])
            seen = []
            episode("maze", lambda view: seen.append(view) or maze.Answer()).act(sent.SerializeToString())
            self.assertEqual((seen[0].start, seen[0].finish, seen[0].neighbours, seen[0].positions),
                             (sent.start, sent.finish, rooms, points))

    def test_random_answers_are_written_as_protobuf_writes_them(self):
        dice = random.Random(2)
        for _ in range(200):
            parts = {name: [dice.randrange(-2**31, 2**31) >> dice.randrange(32) for _ in range(dice.randrange(4))]
                     for name in ("dfs", "bfs", "coloring") if dice.random() < 0.7}
            expected = maze_pb.Action(**{name: maze_pb.Rooms(rooms=rooms) for name, rooms in parts.items()})
            self.assertEqual(episode("maze", lambda _: maze.Answer(**parts)).act(b""), expected.SerializeToString())

    def test_a_room_that_would_wrap_round_is_refused(self):
        with self.assertRaises(OverflowError):
            episode("maze", lambda _: maze.Answer(dfs=[2**32])).act(b"")

    def test_unknown_and_unpacked_fields_are_taken(self):
        message = wire.Message(b"\xf8\x07\x01" b"\x4d1234" b"\x08\x05\x08\x80\x01\x0a\x01\x07")
        self.assertEqual(message.unsigneds(1), [5, 128, 7])

    def test_a_cut_message_is_refused(self):
        for data in b"\x08", b"\x08\x80", b"\x0a\x05abc", b"\x09123", b"\x0b":
            with self.subTest(data), self.assertRaises(ValueError):
                wire.Message(data)


class Helpers(unittest.TestCase):
    def test_random_gives_the_published_splitmix64_numbers(self):
        dice = Random(1234567)
        self.assertEqual([dice.next() for _ in range(3)],
                         [6457827717110365317, 3203168211198807973, 9817491932198370423])

    def test_params_are_converted_or_refused_by_name(self):
        params = Params(depth="2.5", fast="yes", name="x")
        self.assertEqual((params.number("depth"), params.flag("fast"), params.number("other", 7)), (2.5, True, 7))
        self.assertRaisesRegex(ValueError, "'name' must be a number", params.number, "name")
        self.assertRaisesRegex(ValueError, "'name' must be true or false", params.flag, "name")


class Micromouse(unittest.TestCase):
    def test_the_briefing_and_senses_reach_the_agent(self):
        def act(now):
            act.now = now
            return micromouse.Move(micromouse.Direction.left, 2)

        briefing = mouse_pb.Briefing(width=200, height=3, start={"x": 130}, goals=[{}, {"y": 2}], step_limit=4800)
        playing = episode("micromouse", act, briefing, seed=2**64 - 1, params=[{"key": "k", "value": "é"}])
        action = playing.act(mouse_pb.Observation(cell={"x": 130}, run=2, open_left=130).SerializeToString())
        self.assertEqual(act.briefing, micromouse.Briefing(2**64 - 1, {"k": "é"}, 200, 3, (130, 0), [(0, 0), (0, 2)],
                                                           4800))
        self.assertEqual(act.now, ((130, 0), 2, False, True, (130, 0), (0, 0, 0, 130)))
        self.assertEqual(mouse_pb.Action.FromString(action), mouse_pb.Action(direction="DIRECTION_LEFT", length=2))

    def test_a_forgotten_return_is_named(self):
        self.assertRaisesRegex(AgentError, "`return` missing", episode("micromouse", lambda _: None).act, b"")

    def test_an_open_maze_takes_a_step_for_each_three_cells(self):
        known = micromouse.KnownMaze(8, 5)
        steps = known.steps_to([micromouse.Cell(0, 0)], micromouse.Unseen.open)
        for cell in known.cells():
            self.assertEqual(steps[cell], (cell.x + 2) // 3 + (cell.y + 2) // 3)
        self.assertEqual(known.steps_to([(0, 0)], micromouse.Unseen.wall)[1, 0], micromouse.unreachable)

    def test_cells_of_a_grid_share_nothing_and_do_not_wrap(self):
        grid = micromouse.Grid(2, 2, [])
        grid[0, 0].append(1)
        self.assertEqual(grid[1, 1], [])
        self.assertRaises(IndexError, grid.__getitem__, (-1, 0))


class Flags(unittest.TestCase):
    def action_for(self, returned):
        playing = episode("flags", lambda _: returned, flags_pb.Briefing(width=3, height=2, mines=1))
        return flags_pb.Action.FromString(playing.act(b""))

    def test_act_may_return_a_cell_a_pair_or_a_move(self):
        for returned in flags.Cell(2, -1), (2, -1), [2, -1], flags.Move(flags.Cell(2, -1)):
            self.assertEqual(self.action_for(returned), flags_pb.Action(x=2, y=-1))
        self.assertEqual(self.action_for(flags.Move((0, 1), "why")), flags_pb.Action(y=1, note="why"))

    def test_anything_else_is_explained(self):
        for returned in None, 3, "ab", [(0, 1)], [(0, 1), (1, 1)], (0.5, 1), flags.Move(None):
            self.assertRaisesRegex(AgentError, "act must return one Cell", self.action_for, returned)

    def test_the_board_gathers_numbers_and_both_seats_mines(self):
        def act(board):
            act.board = board
            return 0, 0

        playing = episode("flags", act, flags_pb.Briefing(width=3, height=2, mines=3))
        playing.act(flags_pb.Observation(cells=[0], numbers=[2], rival_mines=[1]).SerializeToString())
        playing.act(flags_pb.Observation(own_mines=[3]).SerializeToString())
        board = act.board
        self.assertEqual((board.own_mines, board.rival_mines, board.mines_left), ([(0, 1)], [(1, 0)], 1))
        self.assertEqual((board.number((0, 0)), board.just_revealed), (2, []))
        self.assertEqual(board.hidden_cells(), [(2, 0), (1, 1), (2, 1)])


class Minesweeper(unittest.TestCase):
    BRIEFING = mines_pb.Briefing(width=3, height=2, mines=1)

    def action_for(self, returned):
        return mines_pb.Action.FromString(episode("minesweeper", lambda _: returned, self.BRIEFING).act(b""))

    def test_act_may_return_a_cell_a_pair_a_list_or_a_move(self):
        cell = minesweeper.Cell(2, 1)
        for returned in cell, (2, 1), [cell], {cell}, minesweeper.Move([cell]), minesweeper.Move(cell):
            self.assertEqual(self.action_for(returned), mines_pb.Action(reveal=[5]))

    def test_a_cell_off_the_board_is_not_taken_for_another(self):
        self.assertEqual(self.action_for([(1, 0), (3, 0), (0, -1)]),
                         mines_pb.Action(reveal=[1], reveal_at=[{"x": 3}, {"y": -1}]))

    def test_the_board_gathers_observations_and_flags(self):
        def act(board):
            act.board = board
            return minesweeper.Move(flags=[(0, 1)])

        playing = episode("minesweeper", act, self.BRIEFING)
        playing.act(mines_pb.Observation(cells=[0], numbers=[1]).SerializeToString())
        again = playing.act(mines_pb.Observation(cells=[2, 5], numbers=[0, 0]).SerializeToString())
        self.assertEqual([act.board.number(cell) for cell in act.board.cells()], [1, -1, 0, -1, -1, 0])
        self.assertEqual((act.board.revealed_count, act.board.just_revealed), (3, [(2, 0), (2, 1)]))
        self.assertEqual(act.board.neighbours((0, 0)), ((1, 0), (0, 1), (1, 1)))
        self.assertTrue(act.board.flagged((0, 1)))
        self.assertEqual(again, b"")

    def test_cells_sort_row_by_row(self):
        cells = minesweeper.Board(3, 2, 1).cells()
        self.assertEqual(sorted(reversed(cells)), cells)
