"""Each attempt on a rival must fail under each guard, and work with no sandbox."""

import os
import shutil
import unittest

from support import BUILD, Table

ON_THE_RIVAL = ["read_process", "signal_process", "limit_process", "slow_process"]
WAKING = ["wake_by_timer", "wake_by_signal"]
# Holding needs no confinement. `wake_by_timer` shows that their thread would tell.
RUNNING_ON = ["think_in_thread", "stall_first_thread"]


class Seats(Table):
    def misbehaving(self, names):
        """Each of tests/misbehaving/NAME, as a plugin and as a program."""
        agents = []
        for name in names:
            for folder, file in (f"{name}-plugin", f"{name}.so"), (f"{name}-program", name):
                self.write(f"{folder}/orders", "seat\n")
                shutil.copy(BUILD / "test-bin/misbehaving" / file, self.folder / folder)
            agents += [f"{name}-plugin", f"{name}-program=json:{name}-program/{name} {name}-program/orders"]
        return agents

    def assert_each_ends(self, names, pattern, *flags, rivals_seconds=0.03):
        episodes = self.match(self.sleeper(rivals_seconds), *self.misbehaving(names), *flags)
        self.assert_no_fault(episodes.pop("rival"))
        self.assertEqual(len(episodes), 2 * len(names))
        for agent, played in episodes.items():
            with self.subTest(agent):
                self.assert_verdicts(played, "crashed", "crashed")
                for episode in played:
                    self.assertRegex(episode["detail"], pattern)


class Unconfined(Seats):
    def test_the_attempts_work(self):
        self.assert_each_ends([*ON_THE_RIVAL, "wake_by_signal"], "escaped", "--no-sandbox", rivals_seconds=0)
        # Long enough for a thread to get a core on a busy machine.
        self.assert_each_ends(["wake_by_timer"], "escaped", "--no-sandbox", rivals_seconds=0.5)

    def test_a_seat_is_held_all_the_same(self):
        self.assert_each_ends(RUNNING_ON, "held", "--no-sandbox")


class UserWithLandlock(Seats):
    machine = ["user"]

    def setUp(self):
        if "user" not in self.machine and os.geteuid() != 0:
            self.skipTest("needs root")
        super().setUp()

    def test_a_seat_cannot_read_signal_or_slow_its_rival_nor_think_on_its_time(self):
        self.assert_each_ends(ON_THE_RIVAL + WAKING + RUNNING_ON, "held$|held\n|stopped at step .: the sandbox denied")

    def test_a_python_agents_threads_stand_still(self):
        noter = self.agent("noter", "begun, ended = map(float, (seen['rival'] or '0 0 0').split()[1:])",
                           "assert not any(begun < note < ended for note in notes)",
                           "count = len(notes)", "while len(notes) == count: time.sleep(0.001)",
                           before="notes = []; note = lambda: notes.append(time.monotonic()) or time.sleep(0.001); "
                                  "threading.Thread(target=lambda: [note() for _ in range(20000)]).start()")
        episodes = self.match(noter, self.sleeper(0.05))
        self.assert_no_fault(episodes["noter"] + episodes["rival"])

    def test_each_seat_has_its_own_process_and_under_root_its_own_user(self):
        own = "[os.getpid()]" if "user" in self.machine else "[os.getpid(), os.getuid(), os.getgid()]"
        body = (f"own = [*map(str, {own})]", "assert not set(own) & {'0', *seen['rival'].split()}",
                "return ' '.join(own)")
        episodes = self.match(self.agent("one", *body), "other=one.py")
        self.assert_no_fault(episodes["one"] + episodes["other"])


class UserWithABroker(UserWithLandlock):
    machine = ["user", "no-landlock"]


class UserWithATracer(UserWithLandlock):
    machine = ["user", "no-landlock", "no-notifications"]


class RootWithLandlock(UserWithLandlock):
    machine = []


class RootWithABroker(UserWithLandlock):
    machine = ["no-landlock"]


class RootWithATracer(UserWithLandlock):
    machine = ["no-landlock", "no-notifications"]


class RootWithOnlyASecondUser(UserWithLandlock):
    machine = ["no-landlock", "no-notifications", "no-ptrace"]


if __name__ == "__main__":
    unittest.main()
