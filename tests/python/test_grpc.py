"""Remote agents: `arena expose`, the Python SDK's server, and servers that misbehave. All listen on loopback."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import grpc

from support import ARENA, EXAMPLES, Workspace, eventually, generated

service_pb = generated("v1.agent_service")
mouse_pb = generated("micromouse.v1.micromouse")
STAND_STILL = service_pb.PlayResponse(action=b"").SerializeToString()
END_EXPLORATION = service_pb.PlayResponse(
    action=mouse_pb.Action(end_exploration=True).SerializeToString()).SerializeToString()
TOKEN = "open-sesame-0123456789"


class Served(Workspace):
    def test_a_plugin_its_exposed_self_and_its_python_port_make_the_same_moves(self):
        subprocess.run(["c++", "-std=c++17", "-shared", "-fPIC", "-I", EXAMPLES / "../include",
                        EXAMPLES / "wanderer.cpp", "-o", "wanderer.so"], cwd=self.folder, check=True)
        _, exposed = self.serve(ARENA, "expose", "wanderer.so", "--listen", 0)
        _, served = self.serve(sys.executable, EXAMPLES / "wanderer.py", "--listen", "unix:port.sock")
        self.assertRegex(exposed, r"^grpc://127\.0\.0\.1:\d+$")
        episodes = self.play("micromouse", "a=wanderer.so", f"b={exposed}", f"c={EXAMPLES}/wanderer.py", f"d={served}",
                             "--on", "8x8:3", "--seed", 7)
        self.assert_verdicts(episodes, *["solved"] * 12)
        played = [[self.actions(one) for one in episodes if one["agent"] == name] for name in "abcd"]
        self.assertEqual(played, [played[0]] * 4)

    def test_a_restart_loses_only_the_episode_in_flight(self):
        server, entrant = self.serve(ARENA, "expose", self.write("stall.py", """
            import time
            import arena.micromouse

            class Mouse:
                def act(self, now):
                    open(FLAG, "w").close()
                    time.sleep(600)
        """.replace("FLAG", repr(f"{self.folder}/playing"))), "--listen", 0, "--no-sandbox")
        run = self.start(ARENA, "run", "micromouse", f"far={entrant}?wait=120", "--on", "5x5:4", "--jobs", 1,
                         "--wall-limit", 600, "--out", "out")
        eventually((self.folder / "playing").exists)
        server.kill()
        server.wait()
        self.serve(ARENA, "expose", EXAMPLES / "wanderer.py", "--listen", entrant.removeprefix("grpc://"))
        self.assertEqual(run.wait(), 0)
        self.assertEqual(sorted(one["verdict"] for one in self.episodes("out")), ["crashed"] + ["solved"] * 3)

    def test_a_fault_keeps_its_verdict_and_traceback(self):
        agent = self.write("mouse.py", """
            from arena.micromouse import serve

            class Mouse:
                def __init__(self, briefing):
                    raise MemoryError if briefing.params.flag("greedy") else KeyError("lost")

                def act(self, now):
                    pass

            if __name__ == "__main__":
                serve(Mouse)
        """)
        for command in [ARENA, "expose"], [sys.executable]:
            _, entrant = self.serve(*command, agent, "--listen", 0)
            run = ["micromouse", f"far={entrant}", "--on", "5x5:1"]
            self.assert_fault(self.play(*run), "crashed", "KeyError: 'lost'", "mouse.py")
            self.assert_verdicts(self.play(*run, "--param", "far.greedy=1"), "memory_limit")

    def test_a_maze_far_past_the_default_message_size_gets_through(self):
        agent = self.write("count.py", """
            from arena.maze import Answer, serve

            class Count:
                def act(self, maze):
                    return Answer(dfs=[-1] * 500000, coloring=[room for room in range(maze.size())
                                                               if (room // 500 + room) % 2])

            if __name__ == "__main__":
                serve(Count)
        """)
        entrants = [f"{name}={self.serve(*command, agent, '--listen', 0)[1]}"
                    for name, command in (("a", [ARENA, "expose"]), ("b", [sys.executable]))]
        episodes = self.play("maze", *entrants, "--on", "rect-500x500:1")
        self.assertEqual([one["metrics"]["coloring"] for one in episodes], [1, 1])

    def test_tls_and_a_token_are_both_needed_and_the_token_is_kept_nowhere(self):
        subprocess.run(["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes",
                        "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem", "-out",
                        "cert.pem"], cwd=self.folder, check=True, capture_output=True)
        (self.folder / "token").write_bytes(f"{TOKEN}\r\n".encode("utf-16"))
        self.write("wrong", "guess")
        for command in [ARENA, "expose"], [sys.executable]:
            _, entrant = self.serve(*command, EXAMPLES / "wanderer.py", "--listen", 0, "--tls-cert", "cert.pem",
                                    "--tls-key", "key.pem", "--token-file", "token")
            for agent, phrase in ((entrant + "?token_file=token", "ca=FILE"),
                                  (entrant + "?ca=cert.pem", "wants a token"),
                                  (entrant + "?ca=cert.pem&token_file=wrong", "refused the token"),
                                  (entrant.replace("grpcs", "grpc"), "grpcs://"),
                                  (f"{entrant}?token={TOKEN}", "token_file")):
                error = self.arena("run", "micromouse", agent, status=2).stderr
                self.assertIn(phrase, error)
                self.assertNotIn(TOKEN, error)
            episodes = self.play("micromouse", entrant + "?ca=cert.pem&token_file=token", "--on", "5x5:1")
            self.assert_verdicts(episodes, "solved")
            for file in filter(lambda path: path.is_file(), (self.folder / self.out).rglob("*")):
                self.assertNotIn(TOKEN.encode(), file.read_bytes())

    def test_a_port_in_use_is_refused(self):
        _, entrant = self.serve(ARENA, "expose", EXAMPLES / "wanderer.py", "--listen", 0)
        done = self.arena("expose", EXAMPLES / "wanderer.py", "--listen", entrant.removeprefix("grpc://"), status=2)
        self.assertIn("in use", done.stderr)


class Misbehaving(Workspace):
    """The servers here are written from the .proto files alone."""

    def mock(self, first_episode=None, service="arena.v1.AgentService", **description):
        """Ends each episode but the first with an illegal action. `self.starts` gathers what each was told."""
        self.starts = []

        def play(requests, context):
            self.starts.append(next(requests).start)
            if first_episode and len(self.starts) == 1:
                yield from first_episode(context)
                return
            yield END_EXPLORATION
            for _ in requests:
                yield END_EXPLORATION

        answer = service_pb.DescribeResponse(**{"game": "micromouse", "protocol_version": 1, **description})
        self.server = grpc.server(ThreadPoolExecutor(4), [grpc.method_handlers_generic_handler(service, {
            "Describe": grpc.unary_unary_rpc_method_handler(lambda *_: answer.SerializeToString()),
            "Play": grpc.stream_stream_rpc_method_handler(play, service_pb.PlayRequest.FromString),
        })])
        port = self.server.add_insecure_port("127.0.0.1:0")
        self.server.start()
        self.addCleanup(self.server.stop, 0)
        return f"grpc://127.0.0.1:{port}"

    def assert_costs_one_episode(self, misbehave, verdict, phrase):
        episodes = self.play("micromouse", self.mock(misbehave), "--on", "5x5:3", "--jobs", 1)
        self.assertEqual(len(self.starts), 3)
        self.assert_fault([one for one in episodes if one["verdict"] != "illegal_action"], verdict, phrase)

    def test_garbage_costs_one_episode(self):
        def garbage(context):
            yield b"\xff\xff\xff"
            eventually(lambda: not context.is_active())

        self.assert_costs_one_episode(garbage, "crashed", "not a PlayResponse")

    def test_a_reply_without_an_action_costs_one_episode(self):
        self.assert_costs_one_episode(lambda _: [b""], "crashed", "not a PlayResponse")

    def test_an_early_end_costs_one_episode(self):
        self.assert_costs_one_episode(lambda _: [STAND_STILL], "crashed", "at step 2")

    def test_a_dropped_call_costs_one_episode(self):
        self.assert_costs_one_episode(lambda context: context.cancel() or [], "crashed", "connection")

    def test_an_oversized_reply_costs_one_episode(self):
        self.assert_costs_one_episode(lambda _: [bytes(70 << 20)], "output_limit", "64 MiB")

    def test_a_stall_costs_one_episode(self):
        def stall(context):
            eventually(lambda: not context.is_active())
            return []

        # The other episodes must end within the limit, and how long they take is up to the machine.
        for seconds in 1, 4, 16, 64:
            episodes = self.play("micromouse", self.mock(stall), "--on", "5x5:3", "--jobs", 1, "--wall-limit", seconds)
            faults = [one for one in episodes if one["verdict"] != "illegal_action"]
            if len(faults) == 1 and len(self.starts) == 3:
                break
        self.assert_fault(faults, "time_limit", "had not answered")
        self.assertEqual(len(self.starts), 3)

    def test_an_echoed_token_is_not_stored(self):
        def echo(context):
            context.abort(grpc.StatusCode.INTERNAL, dict(context.invocation_metadata())["authorization"])

        self.environment["ARENA_GRPC_TOKEN"] = TOKEN
        self.assert_costs_one_episode(echo, "crashed", "Bearer [token]")

    def test_a_server_that_stays_dead_is_waited_for_once_and_its_episodes_are_not_replayed(self):
        entrant = self.mock(lambda _: self.server.stop(0) and [])
        episodes = self.play("micromouse", f"far={entrant}?wait=0.5", "--on", "5x5:2000", "--jobs", 1)
        self.assertEqual({one["verdict"] for one in episodes}, {"crashed"})
        self.arena("run", "micromouse", f"far={self.mock()}", "--on", "5x5:2000", "--out", self.out)
        self.assertEqual(self.starts, [])

    def test_a_dead_or_wrong_endpoint_is_reported_before_the_run(self):
        for entrant, phrase in ((lambda: "grpc://unix:absent.sock", "nothing is listening"),
                                (lambda: self.mock(game="maze"), "plays 'maze'"),
                                (lambda: self.mock(protocol_version=2), "version 2"),
                                (lambda: self.mock(service="other.Service"), "does not serve")):
            self.assertIn(phrase, self.arena("run", "micromouse", entrant(), status=2).stderr)
