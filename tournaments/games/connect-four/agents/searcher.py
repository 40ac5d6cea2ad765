# Searches `depth` discs ahead, and then counts the cells that would complete a line.
from arena.custom import Briefing, Json, Observation

# A set of cells is a number: seven bits for each column from its bottom, of which the last stays clear.
BOTTOM = sum(1 << 7 * column for column in range(7))
BOARD = BOTTOM * 0b111111
MIDDLE_FIRST = {column: 0b111111 << 7 * column for column in (3, 2, 4, 1, 5, 0, 6)}
WIN = 1000


def completing(discs: int) -> int:
    cells = 0
    for step in 1, 6, 7, 8:
        two_before, two_after = discs << step & discs << 2 * step, discs >> step & discs >> 2 * step
        cells |= two_before & (discs << 3 * step | discs >> step) | two_after & (discs >> 3 * step | discs << step)
    return cells


def best(mine: int, theirs: int, depth: int, at_least: int, at_most: int) -> tuple[int, int]:
    """The position's value for the side to move, and a column that gets it."""
    free, playable = BOARD & ~(mine | theirs), BOARD & (mine | theirs) + BOTTOM
    moves = {column: playable & cells for column, cells in MIDDLE_FIRST.items() if playable & cells}
    threats = completing(mine) & free
    if threats & playable:
        return WIN + depth, next(column for column, cell in moves.items() if cell & threats)
    choice = next(iter(moves), 0)
    if depth == 0 or not moves:
        return bin(threats).count("1") - bin(completing(theirs) & free).count("1"), choice
    for column, cell in moves.items():
        value = -best(theirs, mine | cell, depth - 1, -at_most, -at_least)[0]
        if value > at_least:
            at_least, choice = value, column
        if at_least >= at_most:
            break
    return at_least, choice


class Searcher:
    def __init__(self, briefing: Briefing) -> None:
        self.depth = int(briefing.params.number("depth", 4))

    def act(self, observation: Observation) -> Json:
        cells = {1 << 7 * x + 5 - y: disc for y, row in enumerate(observation["rows"]) for x, disc in enumerate(row)}
        mine = sum(cell for cell, disc in cells.items() if disc == observation["you"])
        taken = sum(cell for cell, disc in cells.items() if disc != ".")
        return best(mine, taken - mine, self.depth, -2 * WIN, 2 * WIN)[1]
