# Leaves at once.
from arena.custom import Json, Observation


class Timid:
    def act(self, observation: Observation) -> Json:
        return "climb"
