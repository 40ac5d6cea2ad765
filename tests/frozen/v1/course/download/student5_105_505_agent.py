import os

import arena.maze


class Crasher:
    def act(self, maze):
        os.abort()
