from arena.micromouse import Direction, Move, Senses, serve


class Still:
    def act(self, now: Senses) -> Move:
        return Move(Direction.up, 0)


if __name__ == "__main__":
    serve(Still)
