import unittest
from concurrent.futures import ThreadPoolExecutor

from support import Desk

OPENING = "// A program that asks for nothing.\n#include <cstdio>\n#include <vector>\n"
PROGRAM = OPENING + 'int main() { fprintf(stderr, "number %d", NUMBER); return 1; }\n'


class PrecompiledHeaders(Desk):
    def setUp(self):
        super().setUp()
        self.environment.pop("ARENA_HEADER_CACHE", None)

    def detail(self, name, source):
        (episode,) = self.episodes("mms", self.write(name, source), "--on", "classic-1")
        return episode["detail"]

    def play_number(self, number):
        self.assertIn(f"number {number}", self.detail(f"a{number}.cpp", PROGRAM.replace("NUMBER", str(number))))

    def headers(self):
        return list(self.folder.glob(".cache/arena/headers-1/*.gch"))

    def test_one_is_made_for_several_arenas_at_once_and_again_when_it_is_damaged(self):
        with ThreadPoolExecutor(2) as pool:
            list(pool.map(self.play_number, [1, 2]))
        self.assertTrue(self.headers())
        damaged = {}
        for header in self.headers():
            damaged[header] = header.read_bytes().replace(b"fprintf", b"fprintx")
            header.write_bytes(damaged[header])
        self.play_number(3)
        self.assertTrue(self.headers())
        self.assertFalse([header for header in self.headers() if header.read_bytes() == damaged.get(header)])

    def test_none_changes_what_a_source_means_or_whether_it_compiles(self):
        self.play_number(1)
        self.assertIn("'vector' in namespace 'std' does not name",
                      self.detail("late.cpp", "std::vector<int> v;\n" + OPENING))
        self.assertIn("'puts' was not declared",
                      self.detail("fewer.cpp", '#include <vector>\nint main() { puts(""); }'))
        own_name = "#include <vector>\nint puts = 7;\nint main() { return puts; }"
        self.assertIn("status 7", self.detail("clash.cpp", own_name))
        checked = "#define _GLIBCXX_ASSERTIONS\n" + OPENING + "int main() { return std::vector<int>(2)[2]; }"
        self.assertIn("SIGABRT", self.detail("macro.cpp", checked))
        self.assertIn("vector: No such file", self.detail("plain.c", "#include <vector>\n"))

    def test_a_macro_before_the_headers_has_its_meaning_whether_or_not_they_mention_it(self):
        body = "#include <cassert>\n#include <vector>\nint main() { assert(STATUS == 0); return STATUS; }"
        self.assertIn("SIGABRT", self.detail("own.cpp", "#define STATUS 7\n" + body))
        self.assertEqual(len(self.headers()), 1)
        self.assertIn("status 8", self.detail("theirs.cpp", "#define NDEBUG\n#define STATUS 8\n" + body))
        self.assertIn("error", self.detail("clash.cpp", "#define STATUS 0\n#define size 3\n" + body))

    def test_a_plugin_plays_alike_with_the_messenger_that_is_kept_and_with_its_own(self):
        agent = ("#include <arena/mms.hpp>\nusing namespace arena::mms;\n"
                 "struct A { int width; A(const Briefing& b) : width(b.width) {}\n"
                 "  Command act(const Senses&) { throw std::to_string(width) + ' ' + TAG; } };\nARENA_AGENT(A)\n")
        # The first makes the header, the second finds it, and the third may not use it.
        for tag, first in enumerate(["", "", "#define _GLIBCXX_DEBUG\n"]):
            detail = self.detail(f"a{tag}.cpp", first + agent.replace("TAG", f'"tag{tag}"'))
            self.assertIn(f"uncaught exception: 16 tag{tag}", detail)
            (header,) = self.headers()
        self.assertIn(b"_ZN5arena3sdk9MessengerINS_3mms8ProtocolEE7observe", header.read_bytes()[-1000000:])


if __name__ == "__main__":
    unittest.main()
