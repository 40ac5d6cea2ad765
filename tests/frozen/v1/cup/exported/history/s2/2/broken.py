from arena.maze import Answer


class Unfinished(
