#include <gmock/gmock.h>

#include "tests/support/workspace.hpp"

namespace arena::test {
namespace {

using testing::HasSubstr;

Finished compile(const std::string& source, const std::vector<std::string>& how = {"g++", "-std=c++17", "-xc++"}) {
  std::vector<std::string> command = how;
  command.insert(command.end(), {"-fsyntax-only", "-Wall", "-Wextra", "-Wshadow", "-pedantic", "-Werror",
                                 "-I" + (source_folder() / "sdk/include").string(), "-"});
  return Workspace().run(command, source);
}

std::string mouse(const std::string& members) {
  return "#include <arena/micromouse.hpp>\nusing namespace arena::micromouse;\nstruct Mouse {" + members +
         "};\nARENA_AGENT(Mouse)\n";
}

TEST(Sdk, EveryHeaderCompilesCleanlyUnderEachStandard) {
  std::string source = mouse("std::map<Cell, int> visits; Move act(const Senses&) { return {}; }");
  for (const auto& header : std::filesystem::directory_iterator(source_folder() / "sdk/include/arena")) {
    source += "#include <arena/" + header.path().filename().string() + ">\n";
  }
  for (const char* standard : {"-std=c++17", "-std=c++2b"})
    EXPECT_EQ(compile(source, {"g++", standard, "-xc++"}).err, "");
  EXPECT_EQ(compile("#include <arena/abi.h>\n", {"gcc", "-std=c99", "-xc"}).err, "");
}

TEST(Sdk, AWrongSignatureGivesOneErrorThatShowsTheRightOne) {
  const std::string errors = compile(mouse("int act(Senses&) { return 0; }")).err;
  EXPECT_THAT(errors, HasSubstr("Mouse needs a public member function: Move act(const Senses& now)"));
  EXPECT_EQ(errors.find("error:"), errors.rfind("error:"));
}

TEST(Sdk, AWrongConstructorIsExplained) {
  EXPECT_THAT(compile(mouse("explicit Mouse(int) {} Move act(const Senses&) { return {}; }")).err,
              HasSubstr("Mouse needs a public constructor"));
}

}  // namespace
}  // namespace arena::test
