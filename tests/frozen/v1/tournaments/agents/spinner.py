# Claims that there is no path, except in a maze of one room, where it never answers.
from arena.maze import Answer


class Spinner:
    def act(self, maze):
        while maze.size() == 1:
            pass
        return Answer([], [], None)
