"""What a fresh Java episode costs, in the sandbox and with the referee's share, beside a bare `java Hello`.

The two take turns. An episode's cost is the difference between a long run and a short one. The exit status is 1 if
the target is missed.
"""
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

ARENA = Path(os.environ.get("ARENA_PROGRAM", Path(__file__).resolve().parents[2] / "build/bin/arena")).resolve()
ROUNDS, EPISODES, MOST_RATIO = 7, 20, 1.5


def cpu_seconds(*command):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def run_of(episodes):
    return cpu_seconds(ARENA, "run", "maze", "MyAgent.java", "--on", f"rect-3x3:{episodes}", "--jobs", "1",
                       "--out", tempfile.mkdtemp(dir="."))


def main():
    jdk = re.search(r"JDK (\S+) in (.*)", subprocess.run([ARENA, "doctor"], capture_output=True, text=True).stdout)
    if not jdk:
        sys.exit("this benchmark needs a JDK")
    Path("Hello.java").write_text('class Hello { public static void main(String[] a) { System.out.println("Hi"); } }')
    cpu_seconds(f"{jdk[2]}/bin/javac", "Hello.java")
    cpu_seconds(ARENA, "new", "maze", "--lang", "java")
    run_of(1)
    bare, fresh = [], []
    for _ in range(ROUNDS):
        bare.append(statistics.mean(cpu_seconds(f"{jdk[2]}/bin/java", "Hello") for _ in range(EPISODES)))
        fresh.append((run_of(EPISODES + 1) - run_of(1)) / EPISODES)
    ratio = statistics.median(ours / theirs for ours, theirs in zip(fresh, bare))
    print(f"Java {jdk[1]}: {1000 * statistics.median(fresh):.0f} ms of CPU time a fresh episode, "
          f"java Hello {1000 * statistics.median(bare):.0f} ms, ratio {ratio:.2f} (at most {MOST_RATIO})")
    return ratio <= MOST_RATIO


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        sys.exit(0 if main() else 1)
