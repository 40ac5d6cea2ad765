"""A contest that a release served goes on being served.

freeze.py made cup/served/: it issued tokens.csv, sent its UPLOADS, revoked the token of s4, closed the contest and
released the final. answers.json is what the routes then gave each participant, and exported/ what `export` wrote.
"""
from support import FrozenTest, admin, eventually, files_in, load, serving, without

#: These depend on the day, the machine or the page that draws a replay. An episode's `detail` is checked in its folder.
UNPROMISED = "quota_left", "confinement", "scene", "build_error", "detail"


class ServingAgain(FrozenTest):
    part = "cup"

    def setUp(self):
        super().setUp()
        self.tokens = {row["id"]: row["token"] for row in load(self.path / "tokens.csv")}
        self.answers = load(self.path / "answers.json")

    def test_the_old_tokens_get_the_old_answers(self):
        with serving(self.path) as site:
            for who in filter(None, self.answers):
                site.wait_until_played(self.tokens[who])
            eventually(lambda: site.call("final")[0] != 409)
            for who, answers in self.answers.items():
                for route, answer in answers.items():
                    with self.subTest(who=who, route=route):
                        self.assert_still_holds(site.get(route, self.tokens.get(who)), without(answer, *UNPROMISED))
        for run in "served", "served/final":
            self.assert_not_played_again(run)

    def test_each_upload_comes_back_to_its_owner_alone(self):
        with serving(self.path) as site:
            for who in filter(None, self.answers):
                for upload in self.answers[who]["me"]["submissions"]:
                    route = f"submissions/{upload['id']}/source"
                    self.assertEqual(site.get(route, self.tokens[who]),
                                     (self.path / "uploads" / upload["file"]).read_bytes())
                    self.assertEqual(site.call(route, self.tokens["s2" if who == "s1" else "s1"])[0], 404)

    def test_a_revoked_token_stays_revoked_and_a_closed_contest_closed(self):
        with serving(self.path) as site:
            self.assertEqual(site.call("me", self.tokens["s4"])[0], 401)
            self.assertEqual(site.call("submissions?name=late.py", self.tokens["s1"], b"pass")[0], 403)

    def test_export_writes_the_same_files(self):
        admin(self.path, "export", "again")
        now, then = self.path / "again", self.frozen / "exported"
        self.assert_still_holds(load(now / "roster.csv"), load(then / "roster.csv"))
        for folder in "submissions", "history":
            self.assertEqual(files_in(now / folder), files_in(then / folder))
