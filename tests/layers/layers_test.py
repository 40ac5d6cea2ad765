"""The tree keeps to its layers, and scripts/check-layers notices one that does not."""
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def check(root):
    finished = subprocess.run([ROOT / "scripts/check-layers", root], text=True, capture_output=True)
    return finished.returncode, finished.stderr


def check_includes(*pairs):
    with tempfile.TemporaryDirectory() as folder:
        for user, used in pairs:
            for name, text in ((used, ""), (user, f'#include "{used}"\n')):
                Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
                with open(Path(folder, name), "a") as file:
                    file.write(text)
        return check(folder)


class Layers(unittest.TestCase):
    def test_this_tree_keeps_to_them(self):
        self.assertEqual(check(ROOT), (0, ""))

    def test_an_include_that_points_up_is_named(self):
        for user, used in [("referee/runs/store/a.cpp", "referee/results/report/b.hpp"),
                           ("referee/sandbox/host/a.cpp", "referee/sandbox/client/b.hpp"),
                           ("referee/cli/a.cpp", "arena/maze/b.hpp"),
                           ("arena/maze/a.cpp", "referee/base/b.hpp")]:
            self.assertEqual(check_includes((user, used)), (1, f"{user}:1: it may not use {used}\n"))

    def test_a_cycle_within_a_layer_is_named(self):
        one, other = "referee/runs/store/a.hpp", "referee/runs/cluster/b.hpp"
        self.assertEqual(check_includes((one, other))[0], 0)
        self.assertIn("use each other", check_includes((one, other), (other, one))[1])

    def test_an_eighth_folder_is_named(self):
        self.assertIn("referee/misc", check_includes(("referee/misc/a.cpp", "referee/base/b.hpp"))[1])


if __name__ == "__main__":
    unittest.main()
