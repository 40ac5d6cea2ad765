"""The rules of the example games for several seats, against plain restatements of them."""

import importlib.util
import random
import unittest
from xml.etree import ElementTree

from support import ROOT

from arena.game import Refused


def rules(folder, name):
    spec = importlib.util.spec_from_file_location(name, ROOT / "tournaments/games" / folder / "game.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return getattr(module, name)


ConnectFour, LightCycles = rules("connect-four", "ConnectFour"), rules("light-cycles", "LightCycles")


def started(kind, instance, seats=2):
    game = kind()
    game.seats = seats
    game.start(instance)
    return game


def scores(game):
    return [game.result(seat).score for seat in range(game.seats)]


class Examples(unittest.TestCase):
    def assert_refused(self, game, text, words, line):
        with self.assertRaisesRegex(Refused, words) as caught:
            game.read(text)
        self.assertEqual(caught.exception.line, line)


class ConnectFourRules(Examples):
    def test_random_games_end_just_when_a_plain_search_finds_four_in_a_line_or_a_full_board(self):
        lines = [[(x + dx * n, y + dy * n) for n in range(4)] for x in range(7) for y in range(6)
                 for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))]
        chance, seen = random.Random(1), set()
        for _ in range(1500):
            game, discs, won = started(ConnectFour, []), {}, []
            while not won and len(discs) < 42:
                seat = len(discs) % 2
                self.assertEqual((game.over(), game.to_move()), (False, [seat]))
                self.assertEqual(game.actions(seat), [x for x in range(7) if (x, 5) not in discs])
                column = chance.choice(game.actions(seat))
                cell = column, sum(x == column for x, _ in discs)
                discs[cell] = seat
                game.apply(seat, column)
                won = [line for line in lines if cell in line and all(discs.get(one) == seat for one in line)]
            self.assertTrue(game.over())
            self.assertEqual(scores(game), [1 - seat, seat] if won else [0.5, 0.5])
            seen.add((won[0][1][0] - won[0][0][0], won[0][1][1] - won[0][0][1]) if won else "draw")
        self.assertEqual(len(seen), 5)

    def test_an_opening_is_played_for_the_seats_and_shown_from_the_top(self):
        game = started(ConnectFour, ConnectFour().read("3, 3  # the middle\n\n0\n"))
        self.assertEqual(game.to_move(), [1])
        self.assertEqual(game.observe(1), {"rows": ["......."] * 4 + ["...O...", "X..X..."], "you": "O"})

    def test_an_opening_that_cannot_be_played_is_refused_with_its_line(self):
        self.assert_refused(ConnectFour(), "1\n7", "'7' is no column", 2)
        self.assert_refused(ConnectFour(), "2 2 2\n2 2 2\n2", "column 2 is full", 3)
        self.assert_refused(ConnectFour(), "0 1 0 1 0 1 0", "ends the game", 1)


class LightCyclesRules(Examples):
    def turn(self, game, *directions):
        for seat, direction in zip(game.to_move(), directions, strict=True):
            self.assertIn(direction, game.actions(seat))
            game.apply(seat, direction)
        game.end_turn()

    def test_riders_who_enter_one_cell_draw_and_it_stays_free(self):
        game = started(LightCycles, ["0.1", "2.3"])
        self.turn(game, "right", "left")
        self.assertEqual((game.over(), scores(game), game.observe(0)["rows"]), (True, [0, 0], ["0.1", "..."]))

    def test_a_rider_that_is_shut_in_by_edges_pillars_and_walls_loses(self):
        game = started(LightCycles, ["0.#2", "##13"])
        self.assertEqual((game.actions(0), game.actions(1)), (["right"], ["right"]))
        self.turn(game, "right", "right")
        self.assertEqual((game.over(), len(game.actions(0))), (False, 4))
        self.turn(game, "left", "up")
        self.assertEqual((game.over(), scores(game), game.result(1).solved), (True, [1, 2], True))

    def test_the_rest_ride_on_after_a_crash_or_a_forfeit_whose_wall_stays(self):
        game = started(LightCycles, ["0.1.", "....", "2..3"], seats=4)
        for seat, direction in (0, "right"), (2, "up"), (3, "up"):
            game.apply(seat, direction)
        self.assertTrue(game.forfeit(1))
        game.end_turn()
        self.assertEqual(game.observe(2), {"rows": ["001.", "2..3", "2..3"], "heads": [(1, 0), None, (0, 1), (3, 1)],
                                           "you": 2})
        self.turn(game, "down", "right", "up")
        self.assertEqual((game.over(), [scores(game)[seat] for seat in (0, 2, 3)]), (True, [1, 1, 2]))

    def test_fields_differ_look_alike_from_each_start_and_are_drawn_as_svg(self):
        game, fields = LightCycles(), set()
        game.random = random.Random(1)
        for _ in range(20):
            field = game.generate("pillars")
            turned = ["".join(column[::-1]).translate(str.maketrans("0213", "2130")) for column in zip(*field)]
            self.assertEqual((turned, game.read(game.write(field))), (field, field))
            fields.add(tuple(field))
        self.assertEqual(len(fields), 20)
        self.assertEqual(len(ElementTree.fromstring(started(LightCycles, field, 3).draw(0)).findall(".//{*}circle")), 3)

    def test_a_bad_field_is_refused_with_its_line(self):
        self.assert_refused(LightCycles(), "01\n23.\n", "each row needs 2", 2)
        self.assert_refused(LightCycles(), "01\n23\n" + "..\n" * 39, "at most 40", 41)
        self.assert_refused(LightCycles(), "01\n22\n", "one each", 0)


if __name__ == "__main__":
    unittest.main()
