"""A real `arena serve` on the loopback, in a temporary folder."""
import csv
import http.client
import io
import json
import os
import sqlite3
import subprocess
import tempfile
import time
import unittest
import urllib.parse
from contextlib import closing
from pathlib import Path

PROGRAM = Path(os.environ.get("ARENA_PROGRAM", Path(__file__).resolve().parents[2] / "build/bin/arena"))
PATIENCE = 180


def bundled(game, name):
    return (PROGRAM.parents[1] / "lib/arena/agents" / game / f"{name}.so").read_bytes()


def eventually(find):
    deadline = time.monotonic() + PATIENCE
    while not (found := find()):
        if time.monotonic() > deadline:
            raise TimeoutError("it never happened")
        time.sleep(0.1)
    return found


class Served:
    def __init__(self, tournament, names):
        self.folder = tempfile.TemporaryDirectory(prefix="arena-server-")
        self.path = Path(self.folder.name)
        self.environment = {**os.environ, "XDG_CACHE_HOME": str(self.path / "cache")}
        self.process = None
        self.port = 0
        (self.path / "cup.toml").write_text(tournament)
        with open(self.path / "roster.csv", "w", newline="") as roster:
            csv.writer(roster).writerows([("id", "name"), *((f"{i:03}", name) for i, name in enumerate(names))])
        self.rows = list(csv.DictReader(io.StringIO(self.admin("tokens", "roster.csv").stdout)))
        self.tokens = [row["token"] for row in self.rows]

    def arena(self, *arguments):
        return subprocess.run([PROGRAM, *arguments], cwd=self.path, env=self.environment, text=True,
                              capture_output=True, timeout=PATIENCE)

    def admin(self, *arguments):
        return self.arena("admin", "cup.toml", *arguments, "--out", "out")

    def start(self, *flags):
        command = [PROGRAM, "serve", "cup.toml", "--out", "out", "--listen", f"127.0.0.1:{self.port}", *flags]
        self.process = subprocess.Popen(command, cwd=self.path, env=self.environment, text=True, stdout=subprocess.PIPE)
        with self.process.stdout as announcement:
            self.url = announcement.readline().split()[-1]
        self.port = urllib.parse.urlsplit(self.url).port
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def change_ledger(self, statement, *values):
        with closing(sqlite3.connect(self.path / "out/server.sqlite", timeout=PATIENCE)) as ledger, ledger:
            return ledger.execute(statement, values).fetchall()

    def spoil(self, number):
        """As if that submission, which has been played, failed to load from now on."""
        self.change_ledger("UPDATE submissions SET content = ? WHERE id = ?", b"def act(:", number)

    def restart(self, tournament):
        self.kill()
        (self.path / "cup.toml").write_text(tournament)
        return self.start()

    def close(self):
        if self.process:
            self.process.terminate()
            self.process.wait()
        self.folder.cleanup()

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def call(self, route, token=None, body=None, method=None):
        """The status, and the answer as JSON where it is that."""
        connection = self.connect()
        try:
            connection.request(method or ("GET" if body is None else "POST"),
                               route if route.startswith("/") else f"/api/v1/{route}", body,
                               {"Authorization": f"Bearer {token}"} if token else {})
            response = connection.getresponse()
            content = response.read()
        finally:
            connection.close()
        return response.status, json.loads(content) if "json" in response.getheader("Content-Type") else content

    def post(self, route, token):
        return self.call(route, token, method="POST")

    def upload(self, token, name, content, to="submissions", key=""):
        return self.call(f"{to}?name={urllib.parse.quote(name, safe='')}&key={key}", token, content)

    def starter(self, language):
        """The name and the content of its one file."""
        starters = self.call("materials", self.tokens[0])[1]["starters"]
        [file] = next(starter["files"] for starter in starters if starter["language"] == language)
        return file["name"], file["text"].encode()

    def organiser(self):
        return self.admin("organiser").stdout.strip()

    def played(self, token, number):
        return eventually(lambda: self.call(f"submissions/{number}", token)[1].get("result"))

    def play(self, token, name, content, to="submissions"):
        status, submission = self.upload(token, name, content, to)
        assert status == 201, submission
        return submission["id"], self.played(token, submission["id"])

    def board(self, route="leaderboard"):
        return {row["agent"]: row["score"] for row in self.call(route)[1].get("standings", [])}


class ServedTest(unittest.TestCase):
    def served(self, tournament, *flags, names=("first", "second")):
        served = Served(tournament, names)
        self.addCleanup(served.close)
        return served.start(*flags)
