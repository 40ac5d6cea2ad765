# A reference agent. Students' handouts leave this folder out.
from arena.custom import Json, Observation


class Counting:
    def act(self, observation: Observation) -> Json:
        most = max(observation["actions"])
        return observation["stones"] % (most + 1) or 1
