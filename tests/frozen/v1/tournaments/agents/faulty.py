# A micromouse that goes wrong in the way that its param names.
import os

from arena.micromouse import Direction, Move, end_exploration


class Faulty:
    def __init__(self, briefing):
        self.fault = briefing.params.text("fault")

    def act(self, now):
        if self.fault == "crash":
            print("giving up", flush=True)
            os.abort()
        if self.fault == "memory":
            raise MemoryError
        if self.fault == "illegal":
            return end_exploration()
        return Move(Direction.down, 1)
