"""What the fork server plays before its first fork, in place of an agent."""

from arena import Params


class StandIn:
    def __init__(self, briefing: object) -> None:
        self.params = Params()

    def act(self, observation: object) -> None:
        return None
