"""A set's name, with its seed or secret, gives the same instances for ever.

Each key of a release's generators.json is the arguments of `arena generate`, and its value is a digest of the files
that the release wrote. freeze.py lists the sets. The digests of a new family go in the next release's folder.
"""
import re
import unittest
from concurrent.futures import ThreadPoolExecutor

from support import HERE, arena, digest_of, listed_under, load

DIGESTS = {file.parent: load(file) for file in HERE.glob("v*/generators.json")}


def families_of(game):
    refusal = arena("generate", game, "no-such-family:1", status=2).stderr
    return re.search(r"the choices are (.+)", refusal)[1].split(", ")


class Generators(unittest.TestCase):
    def test_every_set_has_its_old_digest(self):
        for release, digests in DIGESTS.items():
            with ThreadPoolExecutor(2) as pool:
                now = dict(zip(digests, pool.map(digest_of, digests, [release] * len(digests))))
            self.assertEqual([arguments for arguments in digests if now[arguments] != digests[arguments]], [])

    def test_every_family_that_a_game_lists_has_a_digest(self):
        covered = {arguments.split(":")[0] for digests in DIGESTS.values() for arguments in digests}
        listed = {f"{game} {family}" for game in listed_under("Games") for family in families_of(game)}
        self.assertTrue(listed)
        self.assertEqual(listed - covered, set())
