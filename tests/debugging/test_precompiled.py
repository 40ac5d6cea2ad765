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


if __name__ == "__main__":
    unittest.main()
