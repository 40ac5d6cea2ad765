"""What `getAction` returns in UC Irvine's Minesweeper course: a member of `AI.Action`, and a cell."""


class Action:
    def __init__(self, action: object, x: int = 1, y: int = 1) -> None:
        self._parts = action, x, y

    def getMove(self) -> object:
        return self._parts[0]

    def getX(self) -> int:
        return self._parts[1]

    def getY(self) -> int:
        return self._parts[2]
