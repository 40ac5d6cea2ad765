import arena.custom  # noqa: F401


class First:
    def act(self, observation):
        return observation["actions"][0]
