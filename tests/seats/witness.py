from arena.game import Game, Result


class Witness(Game):
    """Seats say what they like in turn, and each hears what the one before it said."""

    name = "witness"
    seats = 2
    open_actions = True
    settings = {"turns": 6}

    def start(self, instance):
        self.said = ""

    def observe(self, seat):
        return {"rival": self.said}

    def actions(self, seat):
        return [""]

    def apply(self, seat, action):
        self.said = action

    def over(self):
        return self.steps == self.settings["turns"]

    def result(self, seat):
        return Result(1, solved=True)
