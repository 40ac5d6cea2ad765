# An agent that picks one of the listed actions at random. The game's README says what else an observation holds.
from arena.custom import Briefing, Json, Observation, Random, serve


class Agent:
    def __init__(self, briefing: Briefing) -> None:
        # briefing.data is what the game tells before play.
        self.random = Random(briefing.seed + briefing.seat)

    def act(self, observation: Observation) -> Json:
        return self.random.pick(observation["actions"])


if __name__ == "__main__":
    serve(Agent)  # Only for remote play or a debugger: `arena run` finds the class by itself.
