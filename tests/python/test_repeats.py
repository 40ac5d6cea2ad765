"""Sets of plain objects are ordered by address, so these agents tell their addresses, which must never change."""

from support import Workspace

ADDRESSES = """
class Plain:
    pass

def addresses():
    kept = [Plain() for _ in range(40000)]
    return hash((Plain, addresses, None, *kept[::100], type("Later", (), {})))
"""
AGENT = "import arena.mms" + ADDRESSES + """
class Teller:
    def act(self, now):
        raise ValueError(addresses())
"""
PROGRAM = ADDRESSES + "raise ValueError(addresses())"
RIVAL = """
import arena.mms
class Rival:
    def act(self, now):
        return None
"""


class Repeats(Workspace):
    def told(self, *arguments):
        episodes = self.play("mms", *arguments)
        return {(one["agent"], one["detail"].partition("ValueError: ")[2].split()[0])
                for one in episodes if one["agent"] in ("agent", "program")}

    def test_addresses_depend_on_no_other_episode_entrant_or_folder(self):
        if "ok    repeats" not in self.arena("doctor").stdout:
            self.skipTest("needs fixed addresses")
        self.folder.chmod(0o755)
        far = "a/much/longer/way/to/the/same/files/"
        for folder in "", far:
            self.write(folder + "agent.py", AGENT)
            self.write(folder + "program.py", PROGRAM)
        self.write("a_rival_with_a_long_name.py", RIVAL)
        first = self.told("agent.py", "program.py", "--on", "classic:1", "--jobs", "1")
        self.assertEqual(len(first), 2)
        self.assertEqual(self.told("a_rival_with_a_long_name.py", far + "program.py", far + "agent.py",
                                   "--on", "classic:4", "--jobs", "3"), first)
        self.environment["TMPDIR"] = str(self.folder / far)
        self.assertEqual(self.told("agent.py", "program.py", "--on", "classic:1"), first)
