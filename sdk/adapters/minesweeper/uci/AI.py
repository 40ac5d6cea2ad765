"""The base class that agents for UC Irvine's Minesweeper course import."""

from enum import Enum


class AI:
    class Action(Enum):
        LEAVE = 0
        UNCOVER = 1
        FLAG = 2
        UNFLAG = 3
