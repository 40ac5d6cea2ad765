#include <gmock/gmock.h>

#include "referee/agents/build/opening_headers.hpp"
#include "referee/apps/check/warnings.hpp"

namespace arena::referee {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

std::set<std::string> headers_of(const std::string& source, const std::string& header = "") {
  return opening_of({{{"src/a.cpp", source}, {"src/a.h", header}}}, "src/a.cpp").headers;
}

TEST(OpeningHeaders, AreFoundAmongCommentsAndBlankLines) {
  EXPECT_THAT(headers_of("/* #include <set>\r\n*/ # include<map> // <list>\r\n\r\n#include <arena/maze.hpp>\rint a;"),
              ElementsAre("arena/maze.hpp", "map"));
}

TEST(OpeningHeaders, EndAtWhateverMayChangeTheirMeaning) {
  for (const std::string line :
       {"#define NDEBUG", "#if 0", "using namespace std;", "#pragma pack(1)", "// continued \\ ", "#include <other.h>",
        "#include \"absent.h\"", "#include <set> junk", "#include_next <set>", "#include /* a\n*/ NAME",
        "#ifndef NDEBUG\n#define NDEBUG", "#ifndef _STDIO_H\n#define _STDIO_H", "#ifndef A_H"}) {
    EXPECT_THAT(headers_of("#include <map>\n" + line + "\n#include <vector>\n"), ElementsAre("map")) << line;
  }
}

TEST(OpeningHeaders, MayFollowMacrosWhoseNamesAreKept) {
  const Opening opening = opening_of(
      {{{"a.cpp",
         "#define _USE_MATH_DEFINES\n# define at(x)\tx\n#define NAME \"a b\"\n#include <map>\n#define LATE\n"}}},
      "a.cpp");
  EXPECT_THAT(opening.macros, ElementsAre("NAME", "_USE_MATH_DEFINES", "at"));
  EXPECT_THAT(opening.headers, ElementsAre("map"));
}

TEST(OpeningHeaders, FollowNoMacroThatIsInDoubt) {
  for (const std::string line : {"#define __LINE__ 1", "#define A-B", "#define A \\", "#define A R\"(\"",
                                 "#define A \"//\" /*", "#define A 1'0 /*'", "#define A \"\\\"\" /*\"",
                                 "#define A '\"' \"//\" /*", "#define A_H\n#ifndef A_H\n#define A_H"}) {
    EXPECT_THAT(headers_of(line + "\n#include <vector>\n"), IsEmpty()) << line;
  }
}

TEST(OpeningHeaders, HaveOnlyTheFirstGame) {
  EXPECT_THAT(headers_of("#include <arena/mms.hpp>\n#include <arena/maze.hpp>\n"), ElementsAre("arena/mms.hpp"));
}

TEST(OpeningHeaders, AreSoughtInOwnHeadersUpToTheirFirstCode) {
  const std::string source = "#include \"a.h\"\n#include <set>\n";
  EXPECT_THAT(headers_of(source, "#pragma once\n#include <map>\n"), ElementsAre("map", "set"));
  EXPECT_THAT(headers_of(source, "#ifndef A_H\n#define A_H\n#include <map>\nint a;\n#endif\n"), ElementsAre("map"));
  EXPECT_THAT(headers_of(source, "#include \"a.h\"\n"), IsEmpty());
}

TEST(Warnings, InALibraryAreShownAtTheStudentsCallOrDeclaration) {
  const std::vector<SourceLine> warnings = find_warnings(
      "a.cpp:1:5: warning: unused variable 'u' [-Wunused-variable]\n"
      "In function 'min',\n    inlined from 'f()' at /usr/x.h:9:1,\n    inlined from 'g()' at a.cpp:3:7:\n"
      "/usr/x.h:5:2: warning: 'x' may be used uninitialized\na.cpp:2:5: note: 'x' was declared here\n"
      "/usr/x.h:7:2: warning: 'y' is used uninitialized\na.cpp:2:8: note: 'y' was declared here\n"
      "/usr/x.h:8:2: warning: of no concern\n",
      {{{"a.cpp", "int u;\nint x, y;\n  f(x);\n"}}});
  ASSERT_EQ(warnings.size(), 3);
  EXPECT_EQ(warnings[0].text(), "a.cpp:3: warning: 'x' may be used uninitialized\n    3 | f(x);");
  EXPECT_EQ(warnings[1].line, 2);
  EXPECT_EQ(warnings[2].line, 1);
}

}  // namespace
}  // namespace arena::referee
