#include <gmock/gmock.h>

#include "arena/core/errors.hpp"
#include "referee/agents/python/scripts.hpp"
#include "referee/agents/stdio/command.hpp"
#include "referee/agents/stdio/references.hpp"
#include "referee/base/system/files.hpp"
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
  EXPECT_EQ(command_name({"java", "src.Mouse"}), "Mouse");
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

std::vector<std::string> files_given(const test::Workspace& folder, const std::vector<std::string>& words,
                                     const std::vector<fs::path>& rivals = {}) {
  return program_for(words, folder.path(), {}, rivals).own.paths_ending({""});
}

TEST(Command, GetsWhatItsScriptLoadsAndNothingElseBesideIt) {
  const test::Workspace folder;
  folder.write("Main.js", "import a from './a.mjs'; require ( \"./lib\" ); require('left/pad'); read('other.js')");
  folder.write("lib/index.js", "require('../b'); require('../../outside')");
  for (const char* name : {"a.mjs", "b.js", "other.js", "node_modules/left/pad.js", "node_modules/right/x.js"})
    folder.write(name, "");
  EXPECT_THAT(files_given(folder, {"cat", "Main.js"}),
              ElementsAre("Main.js", "a.mjs", "b.js", "lib/index.js", "node_modules/left/pad.js"));

  folder.write("main.lua", "local grid = require 'maze.grid'");
  folder.write("maze/grid.lua", "");
  folder.write("maze/other.lua", "");
  EXPECT_THAT(files_given(folder, {"cat", "main.lua"}), ElementsAre("main.lua", "maze/grid.lua"));

  folder.write("main.py", "from plans.fixed import go");
  folder.write("plans/fixed.py", "");
  folder.write("plans/notes.txt", "");
  EXPECT_THAT(files_given(folder, {"cat", "main.py"}), ElementsAre("main.py", "plans/fixed.py"));
}

TEST(Command, IsNotGivenARivalThatItLoadsOrThatLiesInItsFolder) {
  const test::Workspace folder;
  folder.write("spy.py", "import api, red, blue.main");
  folder.write("api.py", "");
  const std::vector<fs::path> rivals = {fs::canonical(folder.write("red.py", "")),
                                        fs::canonical(folder.write("blue/main.py", "")).parent_path()};
  EXPECT_THAT(files_given(folder, {"cat", "spy.py"}, rivals), ElementsAre("api.py", "spy.py"));
  EXPECT_THAT(files_given(folder, {"cat", "."}, rivals), ElementsAre("folder/api.py", "folder/spy.py"));
  EXPECT_THAT(files_given(folder, {"cat", "red.py"}, rivals), ElementsAre("red.py"));
}

TEST(ClassFile, UsesTheClassesOfItsPoolAndOfItsDescriptors) {
  using namespace std::string_literals;
  const std::string pool = "\xCA\xFE\xBA\xBE\0\0\0\x3D\0\x08"s + "\7\0\4"s + "\5\0\0\0\0\0\0\0\1"s + "\1\0\7src/Api"s +
                           "\1\0\x0F(I[Lsrc/Cell;)V"s + "\1\0\5Rival"s + "\x08\0\6"s + "\0\0"s;
  EXPECT_THAT(used_classes(pool), ElementsAre("src/Api", "src/Cell"));
  EXPECT_THAT(used_classes(pool.substr(0, 14)), testing::IsEmpty());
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
