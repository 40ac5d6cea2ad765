"""The submission server, through its API and `arena submit`."""
import http.server
import json
import socket
import sqlite3
import ssl
import subprocess
import threading
import unittest
from contextlib import closing

from served import PATIENCE, Served, ServedTest, bundled, eventually

CUP = 'game = "maze"\non = "rect-3x3:4"\n[server]\nhidden = "tri-4x4-multi:6"\nupload-limit = 1\n'
PERFECT = bundled("maze", "reference")
BROKEN = b"this is not C++\n"
# It answers nothing, and prints how many rooms it was shown: 9 in a public maze and 16 in a hidden one.
TELLTALE = b"""#include <stdio.h>
int main(void) { int rooms = 0; if (scanf("%d", &rooms) == 1) fprintf(stderr, "rooms=%d\\n", rooms); return 0; }
"""


class ServerTest(ServedTest):
    def serve(self, more="", names=("first", "second")):
        return self.served(CUP + more, names=names)


class Java(ServerTest):
    def test_an_uploaded_java_file_is_built_and_played_whatever_it_is_called(self):
        served = self.serve()
        served.arena("new", "maze", "--lang", "java")
        _, result = served.play(served.tokens[0], "MyAgent (1).java", (served.path / "MyAgent.java").read_bytes())
        self.assertIsNone(result["build_error"])
        self.assertAlmostEqual(result["score"], 2 / 3)


class Restarts(ServerTest):
    def test_a_failure_is_played_again_once_the_packages_change_and_a_damaged_record_too(self):
        served = Served(CUP, ["first", "second"])
        self.addCleanup(served.close)
        served.path.chmod(0o755)
        subprocess.run(["/usr/bin/python3", "-m", "venv", "--without-pip", served.path / "python"], check=True)
        served.environment["ARENA_PYTHON"] = str(served.path / "python/bin/python3")
        served.arena("new", "maze", "--lang", "python")
        needy = b"import course_tools\n" + (served.path / "agent.py").read_bytes()
        served.start()
        number, result = served.play(served.tokens[0], "agent.py", needy)
        self.assertIn("course_tools", result["build_error"])
        served.play(served.tokens[1], "agent.so", PERFECT)
        served.kill()

        next(served.path.glob("python/lib/*/site-packages")).joinpath("course_tools.py").touch()
        with closing(sqlite3.connect(served.path / "out/run.sqlite")) as database, database:
            database.execute("UPDATE records SET score = 0 WHERE verdict = 'solved'")
        served.start()
        self.assertIsNone(served.played(served.tokens[0], number)["build_error"])
        eventually(lambda: served.board().get("second") == 1)


class Access(ServerTest):
    def test_every_route_with_no_token_a_wrong_one_and_someone_elses(self):
        served = self.serve()
        owner, other = served.tokens
        number, _ = served.play(owner, "agent.so", PERFECT)
        own = f"submissions/{number}"
        # The statuses for the owner, another participant, a wrong token and none.
        routes = {route: [200] * 4 for route in ["/", "/page.js", "/page.css", "tournament", "leaderboard"]}
        routes |= {own + end: [200, 404, 401, 401] for end in ["", "/source", "/episodes", "/episodes/0"]}
        routes |= {"me": [200, 200, 401, 401], "final": [403] * 4, own + "/episodes/4": [404, 404, 401, 401]}
        routes |= {route: [404] * 4 for route in ["/secret", "/../out/secret", "/final/run.sqlite"]}
        callers = [owner, other, "arena_" + "0" * 32, None]
        for route, statuses in routes.items():
            self.assertEqual([served.call(route, token)[0] for token in callers], statuses, route)
        self.assertEqual([served.upload(token, "a.so", PERFECT)[0] for token in callers], [201, 201, 401, 401])
        self.assertEqual(served.call(own, owner, method="DELETE")[0], 405)
        self.assertEqual(served.call(own + "/source", owner)[1], PERFECT)
        self.assertNotIn(number, [mine["id"] for mine in served.call("me", other)[1]["submissions"]])

    def test_tokens_are_stored_hashed_and_can_be_revoked_and_reissued(self):
        served = self.serve()
        stored = b"".join(file.read_bytes() for file in (served.path / "out").glob("server.sqlite*"))
        self.assertIn(b"second", stored)
        self.assertNotIn(served.tokens[0][6:].encode(), stored)
        served.admin("revoke", "000")
        self.assertEqual([served.call("me", token)[0] for token in served.tokens], [401, 200])
        self.assertNotIn("arena_", served.admin("tokens", "roster.csv").stdout)
        fresh = served.admin("reissue", "first").stdout.strip().rsplit(",", 1)[1]
        self.assertEqual(served.call("me", fresh)[1]["name"], "first")

    def test_a_shared_name_is_not_enough_and_a_roster_can_be_corrected(self):
        served = self.serve(names=["twin", "twin"])
        self.assertIn("give the id", served.admin("reissue", "twin").stderr)
        (served.path / "roster.csv").write_text("id,name\n000,twin\n001,other\n")
        served.admin("tokens", "roster.csv")
        self.assertEqual([served.call("me", token)[1]["name"] for token in served.tokens], ["twin", "other"])

    def test_a_shared_email_is_not_enough(self):
        served = self.serve()
        (served.path / "roster.csv").write_text("id,name,email\n000,first,us@example.org\n001,second,us@example.org\n")
        served.admin("tokens", "roster.csv")
        self.assertIn("give the id", served.admin("disqualify", "us@example.org").stderr)

    def test_somebody_enrolled_under_an_id_saved_as_a_number_is_not_enrolled_again(self):
        served = self.serve()
        with closing(sqlite3.connect(served.path / "out/server.sqlite")) as ledger, ledger:
            ledger.execute("UPDATE participants SET key = '1001.0' WHERE key = '000'")
        for written in "1001.0", "1001":
            (served.path / "roster.csv").write_text(f"id,name\n{written},first\n")
            self.assertEqual(served.admin("tokens", "roster.csv").stdout, "id,name,email,pseudonym,token\n")

    def test_a_file_name_is_never_a_path_an_address_or_a_command(self):
        served = self.serve()
        token = served.tokens[0]
        for name in ["../agent.cpp", str(served.path / "x.so"), f"grpc://127.0.0.1:{served.port}", "a\r\nX: y", ""]:
            self.assertEqual(served.upload(token, name, BROKEN)[0], 400, name)
        for name in ["stdio:touch ran", "reference"]:
            self.assertTrue(served.play(token, name, BROKEN)[1]["build_error"], name)

    def test_the_quota_is_for_each_participant(self):
        served = self.serve("quota = 2\n")
        self.assertEqual([served.upload(served.tokens[0], "a.so", PERFECT)[0] for _ in range(3)], [201, 201, 429])
        self.assertEqual(served.upload(served.tokens[1], "a.so", PERFECT)[0], 201)

    def test_nothing_is_accepted_after_the_deadline(self):
        served = self.serve("deadline = 2020-01-01T00:00:00Z\n")
        self.assertEqual(served.upload(served.tokens[0], "a.so", PERFECT)[0], 403)


class Boards(ServerTest):
    def test_the_board_follows_the_last_submission_under_a_pseudonym_unless_frozen(self):
        served = self.serve("pseudonyms = true\n")
        token, pseudonym = served.tokens[0], served.rows[0]["pseudonym"]
        served.play(token, "agent.so", PERFECT)
        eventually(lambda: served.board() == {pseudonym: 1})
        self.assertNotIn("first", json.dumps(served.call("leaderboard")))

        served.admin("freeze")
        served.play(token, "agent.c", TELLTALE)
        served.play(served.tokens[1], "agent.so", PERFECT)
        listing = ["leaderboard", "out", "--format", "json"]
        eventually(lambda: [row["score"] for row in json.loads(served.arena(*listing).stdout)["standings"]] == [1, 0])
        self.assertEqual(served.board(), {pseudonym: 1})
        served.admin("unfreeze")
        eventually(lambda: served.board() == {pseudonym: 0, served.rows[1]["pseudonym"]: 1})

    def test_a_freeze_shows_the_uploads_of_its_own_second_and_none_after(self):
        served = self.serve()
        for token in served.tokens:
            served.play(token, "agent.so", PERFECT)
        served.kill()
        new_year = 1577836800
        served.change_ledger("UPDATE submissions SET received = ? + id - 1", new_year)
        served.restart((served.path / "cup.toml").read_text() + "freeze = 2020-01-01T00:00:00Z\n")
        self.assertEqual(served.board(), {"first": 1})

    def test_the_final_plays_last_submissions_on_the_hidden_set_and_stays_secret(self):
        served = self.serve()
        first, second = served.tokens
        served.play(first, "agent.cpp", BROKEN)
        served.play(first, "agent.so", PERFECT)
        number, _ = served.play(second, "agent.c", TELLTALE)
        self.assertEqual(served.admin("release").returncode, 2)
        served.admin("close")
        self.assertEqual(served.upload(second, "agent.so", PERFECT)[0], 403)
        eventually(lambda: served.admin("status").stdout.count("played") == 2)
        self.assertEqual(served.call("final", first)[0], 403)

        served.admin("release")
        eventually(lambda: served.board("final") == {"first": 1, "second": 0})
        self.assertEqual(served.call("final")[1]["instances"], 6)
        own = f"submissions/{number}"
        routes = ["me", "tournament", "leaderboard", "final", own, own + "/episodes"]
        seen = json.dumps([served.call(route, second) for route in routes + [f"{own}/episodes/{i}" for i in range(6)]])
        self.assertIn("rooms=9", seen)
        self.assertNotIn("rooms=16", seen)
        self.assertNotIn("tri-4x4", seen)
        self.assertIn("rooms=16", served.arena("replay", "out/final", "001", "tri-4x4-multi-1").stdout)

    def test_a_participant_is_kept_apart_from_the_organisers_agent_of_that_name(self):
        served = Served('agents = ["000=reference"]\n' + CUP, ["000"])
        self.addCleanup(served.close)
        served.start().play(served.tokens[0], "agent.so", PERFECT)
        eventually(lambda: served.board() == {"000": 1, "000 (participant)": 1})

    def test_the_export_is_graded_as_it_is(self):
        served = self.serve()
        served.play(served.tokens[0], "old.cpp", BROKEN)
        served.play(served.tokens[0], "agent.so", PERFECT)
        served.admin("export", "lot")
        self.assertEqual((served.path / "lot/history/000/1/old.cpp").read_bytes(), BROKEN)
        (served.path / "task.toml").write_text(
            '[[part]]\nname = "all"\ngame = "maze"\non = "rect-3x3:2"\npoints = 10\nrule = "solved"\n')
        graded = served.arena("grade", "task.toml", "lot/submissions", "--roster", "lot/roster.csv", "--out", "graded")
        self.assertEqual(graded.returncode, 0, graded.stderr)
        self.assertRegex((served.path / "graded/grades.csv").read_text(), r"(?s)\n(000|first),.*10.*missing")


class Abuse(ServerTest):
    def send(self, served, data):
        connection = socket.create_connection(("127.0.0.1", served.port), timeout=PATIENCE)
        self.addCleanup(connection.close)
        connection.sendall(data)
        return connection

    def upload_head(self, served, framing):
        return (f"POST /api/v1/submissions?name=a.so HTTP/1.1\r\nAuthorization: Bearer {served.tokens[0]}\r\n"
                f"{framing}\r\n\r\n").encode()

    def test_an_oversized_request_is_refused_without_waiting_for_its_end(self):
        served = self.serve()
        chunked = self.upload_head(served, "Transfer-Encoding: chunked")
        for request, status in [(self.upload_head(served, "Content-Length: 99999999999"), b"413"),
                                (chunked + (b"1000\r\n" + b"x" * 4096 + b"\r\n") * 300, b"413"),
                                (chunked + b"FFFFFFFFFF\r\n" + b"x" * 1_100_000, b"413"),
                                (chunked + b"1;" + b"x" * 100_000, b"431"),
                                (b"GET / HTTP/1.1\r\n" + b"A: b\r\n" * 10_000, b"431"),
                                (b"\x16\x03\x01 not HTTP\r\n\r\n", b"400")]:
            self.assertEqual(self.send(served, request).recv(12)[-3:], status, request[:120])
        self.assertEqual(served.call("me", served.tokens[0])[1]["submissions"], [])
        self.assertEqual(self.send(served, chunked + b"2\r\nab\r\n0\r\n\r\n").recv(12)[-3:], b"201")

    def test_slow_clients_are_dropped_while_others_are_served(self):
        served = self.serve()
        slow = [self.send(served, b"GET / HTTP/1.1\r\nA: ") for _ in range(200)]
        stalled = self.upload_head(served, "Content-Length: 1000000") + b"x" * 900_000
        uploads = [self.send(served, stalled) for _ in range(6)]
        self.assertEqual(served.upload(served.tokens[1], "a.so", PERFECT)[0], 201)
        self.assertEqual({connection.recv(12)[-3:] for connection in slow}, {b"408"})
        self.assertEqual({connection.recv(12)[-3:] for connection in uploads}, {b"408", b"429"})
        self.assertEqual(served.upload(served.tokens[0], "a.so", PERFECT)[0], 201)

    def test_a_flood_is_refused_while_others_are_served(self):
        served = self.serve()
        for token in [served.tokens[0], "wrong"]:
            self.assertTrue(any(served.call("me", token)[0] == 429 for _ in range(3000)), token)
            self.assertEqual(served.call("me", served.tokens[1])[0], 200)
            self.assertEqual(served.call("leaderboard")[0], 200)


class Submit(ServerTest):
    def test_it_shows_a_compile_error_and_a_score(self):
        served = self.serve()
        to = ["--to", served.url, "--token", served.tokens[0]]
        (served.path / "é &.cpp").write_bytes(BROKEN)
        self.assertRegex(served.arena("submit", "é &.cpp", *to).stdout, "It did not build:\n(.*\n)?é &.cpp:1:")
        served.arena("new", "maze", "--lang", "python", "--out", "mine")
        self.assertIn("on the public set: 4 ", served.arena("submit", "mine", *to).stdout)
        refused = served.arena("submit", "mine", "--to", served.url, "--token", "wrong")
        self.assertEqual(refused.returncode, 2)
        self.assertIn("this token is not valid", refused.stderr)

    def test_it_speaks_https_to_a_proxy_whose_certificate_it_trusts(self):
        served = self.serve()
        (served.path / "agent.so").write_bytes(PERFECT)
        submit = ["submit", "agent.so", "--token", served.tokens[0], "--to", self.https_proxy(served)]
        self.assertIn("certificate is not trusted", served.arena(*submit).stderr)
        self.assertIn("Score 1.000", served.arena(*submit, "--ca-file", "cert.pem").stdout)

    def https_proxy(self, served):
        class Forward(http.server.BaseHTTPRequestHandler):
            def do_GET(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))) or None
                status, answer = served.call(self.path.removeprefix("/cup"), self.headers["Authorization"][7:], body)
                content = json.dumps(answer).encode()
                self.send_response_only(status)
                self.send_header("Content-Length", str(len(content)))
                self.end_headers()
                self.wfile.write(content)

            do_POST = do_GET

        subprocess.run("openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem "
                       "-out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split(),
                       cwd=served.path, check=True, capture_output=True)
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(served.path / "cert.pem", served.path / "key.pem")
        proxy = http.server.HTTPServer(("127.0.0.1", 0), Forward)
        proxy.socket = context.wrap_socket(proxy.socket, server_side=True)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        self.addCleanup(proxy.server_close)
        self.addCleanup(proxy.shutdown)
        return f"https://127.0.0.1:{proxy.server_port}/cup"


if __name__ == "__main__":
    unittest.main()
