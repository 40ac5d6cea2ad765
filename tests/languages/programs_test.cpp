#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/agents/stdio/command.hpp"
#include "tests/support/workspace.hpp"

namespace arena::referee {
namespace {

using testing::ElementsAre;

TEST(Command, IsSplitAsAShellWouldWithNothingExpanded) {
  EXPECT_THAT(command_words(R"( run  "a b" 'c "\d' e\ f "" $HOME *)", {}),
              ElementsAre("run", "a b", R"(c "\d)", "e f", "", "$HOME", "*"));
  EXPECT_THROW(command_words("run 'open", {}), InputError);
}

TEST(Command, IsNamedAfterItsOwnCode) {
  EXPECT_EQ(command_name({"./bin/solver", "config.txt"}), "solver");
  EXPECT_EQ(command_name({"python3", "-u", "team/Main.py"}), "Main");
  EXPECT_EQ(command_name({"java", "-cp", "classes", "Mouse"}), "Mouse");
}

TEST(Command, FingerprintFollowsContentAndArgumentsButNotPlace) {
  const test::Workspace folder;
  folder.write("a/solver", "one");
  folder.write("b/solver", "one");
  folder.write("c/solver", "two");
  const auto fingerprint = [&](const std::vector<std::string>& words) {
    return fingerprint_of(program_for(words, folder.path(), {}));
  };
  EXPECT_EQ(fingerprint({"a/solver"}), fingerprint({"b/solver"}));
  EXPECT_NE(fingerprint({"a/solver"}), fingerprint({"c/solver"}));
  EXPECT_NE(fingerprint({"a/solver"}), fingerprint({"a/solver", "--fast"}));
}

TEST(Command, FilesOfOneNameAreKeptApart) {
  const test::Workspace folder;
  folder.write("a/data", "one");
  folder.write("b/data", "two");
  const Program program = program_for({"cat", "a/data", "b/data"}, folder.path(), {});
  EXPECT_EQ(program.own.files.size(), 2);
  EXPECT_NE(program.command[1], program.command[2]);
}

TEST(Command, IsNotGivenTheRunsOwnFiles) {
  const test::Workspace folder;
  folder.write("team/solver", "");
  const Confinement confinement{
      .private_paths = {folder.write("team/secret", "").string(), folder.write("hidden/one.txt", "").parent_path()}};
  EXPECT_EQ(program_for({"cat", "team"}, folder.path(), confinement).own.files.size(), 1);
  EXPECT_THROW(program_for({"cat", "team/secret"}, folder.path(), confinement), InputError);
  EXPECT_THROW(program_for({"cat", "hidden"}, folder.path(), confinement), InputError);
}

TEST(Scripts, ImportsAreFoundInEveryUsualForm) {
  EXPECT_THAT(imported_modules("\xEF\xBB\xBFimport a.x, b as z\r\n  from c.y import q\nif 1: import d; import e\n"
                               "# import no\nimportant = 1\n"),
              ElementsAre("a", "b", "c", "d", "e"));
}

TEST(Scripts, EntryIsTheOneThatNothingImports) {
  EXPECT_EQ(entry_script({{{"api.py", ""}, {"flood.py", "import api"}, {"test_flood.py", ""}}}), "flood.py");
}

TEST(Scripts, EntryOfAnSdkAgentIsTheOneThatActs) {
  EXPECT_EQ(entry_script({{{"main.py", "import mouse"}, {"mouse.py", "import arena\n def act(self, now)"}}}),
            "mouse.py");
}

TEST(Scripts, EntryIsNotGuessed) { EXPECT_THROW(entry_script({{{"a.py", ""}, {"b.py", ""}}}), InputError); }

}  // namespace
}  // namespace arena::referee
