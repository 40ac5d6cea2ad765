"""`--sbatch=--clusters=...`, against stand-ins that answer as sbatch and squeue do on a site with several clusters."""
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

PROGRAM = os.environ.get("ARENA_PROGRAM", Path(__file__).resolve().parents[2] / "build/bin/arena")
STAND_INS = {
    "sbatch": 'echo "$*" >>submitted; echo "$(wc -l <submitted);east"',
    "squeue": 'case "$*" in *--jobs=1,2*--clusters=east*) printf "CLUSTER: east\\n1\\n2\\n" ;;\n'
              '*) echo "slurm_load_jobs error: Invalid job id specified"; exit 1 ;; esac'}


class Clusters(unittest.TestCase):
    def test_jobs_are_followed_where_slurm_put_them_and_submitted_once(self):
        with tempfile.TemporaryDirectory() as folder:
            for name, script in STAND_INS.items():
                Path(folder, name).write_text(f"#!/bin/sh\n{script}\n")
                Path(folder, name).chmod(0o755)
            command = [PROGRAM, "run", "maze", "--slurm", "2", "--sbatch=--clusters=west,east", "--no-wait"]
            for _ in range(2):
                done = subprocess.run(command, cwd=folder, env={**os.environ, "PATH": f"{folder}:{os.environ['PATH']}"},
                                      text=True, capture_output=True)
                self.assertEqual(done.returncode, 0, done.stderr)
            self.assertIn("still in the queue", done.stderr)
            _, merge = Path(folder, "submitted").read_text().splitlines()
            self.assertIn("--dependency=afterany:1 --clusters=east ", merge)


if __name__ == "__main__":
    unittest.main()
