"""What an agent may do with its scratch folder, its files and its limits: as root or not, under each guard."""
import json
import os
import shutil
import unittest

from mishaps import ARENA, BlameTest, acting

USERS = [[], ["user"]] if os.geteuid() == 0 else [[]]
GUARDS = [], ["no-landlock"], ["no-landlock", "no-notifications"]
# scripts/try-kernels brings machines of its own.
MACHINES = [[]] if "ARENA_TEST_THIS_MACHINE" in os.environ else [user + guard for user in USERS for guard in GUARDS]

HOARD = """
import mmap, socket, tempfile
libc, ends, kept = ctypes.CDLL(None), socket.socketpair(), []
def send(file):
    try:
        socket.send_fds(ends[0], [b"."], [file.fileno()])
    except PermissionError:  # Under a tracer.
        kept.append(file)
def hoard():
    for _ in range(4):
        file = tempfile.TemporaryFile()
        file.write(bytes(30 << 20))
        file.flush()
        {hold}
        del file
    time.sleep(3600)
{start}"""
OPEN = "kept.append(file)"
HOARDERS = {
    "open": (OPEN, "hoard()"),
    "passed": ("send(file)", "hoard()"),
    "mapped": ("libc.mmap(None, 4096, mmap.PROT_READ, mmap.MAP_SHARED, file.fileno(), None)", "hoard()"),
    "orphaned": (OPEN, "threading.Thread(target=hoard).start(); libc.pthread_exit(None)"),
    "unshared": (OPEN, "threading.Thread(target=lambda: (libc.close_range(200, 200, 2), hoard())).start()\n"
                       "time.sleep(3600)")}

TIDY = """
import mmap, tempfile
for _ in range(3):
    with tempfile.TemporaryFile() as file:
        file.write(bytes(40 << 20))
        file.flush()
        with mmap.mmap(file.fileno(), 0):
            time.sleep(0.03)
with tempfile.TemporaryDirectory() as folder, tempfile.NamedTemporaryFile() as named:
    os.makedirs(folder + "/a/b")
    open(folder + "/a/draft", "w").close()
    os.replace(folder + "/a/draft", folder + "/a/b/final")
    for escape in lambda: os.rename(named.name, "moved"), lambda: os.remove(__file__), lambda: os.mkdir("made"):
        try:
            escape()
            os._exit(1)
        except OSError:
            pass
os.close(os.open(tempfile.gettempdir() + "/decimal", os.O_CREAT | os.O_WRONLY, 644))
os.remove(tempfile.gettempdir() + "/decimal")
assert not os.listdir(tempfile.gettempdir())"""

LIMITS = """
import resource
for which in range(16):
    before = resource.getrlimit(which)
    try:
        resource.setrlimit(which, (0, 0))
    except (OSError, ValueError):
        assert which not in (resource.RLIMIT_STACK, resource.RLIMIT_CORE)
    assert resource.getrlimit(which) == before, which"""

NOTES = """
before = [os.stat(name).st_atime_ns for name in ("note", "notes")]
time.sleep(0.02)
open("note").read(), os.listdir("notes")
assert [os.stat(name).st_atime_ns for name in ("note", "notes")] == before"""


class Promises(BlameTest):
    def verdicts_on_each_machine(self, *agents):
        self.folder.chmod(0o777)
        # The build folder may be closed to another user.
        for part in "bin", "lib/arena", "share/arena":
            shutil.copytree(ARENA.parents[1] / part, self.folder / "installed" / part)
        for number, machine in enumerate(MACHINES):
            self.run_program(ARENA.parents[1] / "test-bin/on_machine", *machine, "--", "installed/bin/arena",
                             "run", "maze", *agents, "--on", "rect-3x3:1", "--out", f"run{number}")
            episodes = json.loads(self.arena("leaderboard", f"run{number}", "--episodes", "--format", "json").stdout)
            yield {one["agent"]: one["verdict"] for one in episodes}, (machine, episodes)

    def test_deleted_files_count_however_they_are_held(self):
        for name, (hold, start) in HOARDERS.items():
            self.write(f"{name}.py", acting(HOARD.format(hold=hold, start=start)))
        for verdicts, story in self.verdicts_on_each_machine(*(f"{name}.py" for name in HOARDERS)):
            self.assertEqual(verdicts, dict.fromkeys(HOARDERS, "output_limit"), story)

    def test_temporary_files_work_while_limits_stay_as_they_are(self):
        self.write("tidy.py", acting(TIDY))
        self.write("limits.py", acting(LIMITS))
        for verdicts, story in self.verdicts_on_each_machine("tidy.py", "limits.py"):
            self.assertEqual(verdicts, dict.fromkeys(["tidy", "limits"], "solved"), story)

    def test_access_times_stay_as_they_are(self):
        self.write("notes/agent.py", acting(NOTES))
        self.write("notes/note", "x")
        self.write("notes/notes/one", "x")
        for verdicts, story in self.verdicts_on_each_machine("notes"):
            self.assertEqual(verdicts, {"notes": "solved"}, story)


if __name__ == "__main__":
    unittest.main()
