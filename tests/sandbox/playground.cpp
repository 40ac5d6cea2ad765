#include "tests/sandbox/playground.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "referee/base/system/installation.hpp"

namespace arena::test {
namespace {

namespace fs = std::filesystem;

fs::path build_folder() { return referee::Installation::current().root; }

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Playground::Playground(Words machine) : machine_(std::move(machine)), program_(build_folder() / "bin/arena") {
  fs::permissions(path(), fs::perms::all);
  if (std::ranges::count(machine_, "user") == 0) return;
  // The build folder may be closed to another user.
  for (const char* part : {"bin/arena", "lib/arena/arena-host", "include/arena"}) {
    const fs::path copy = path() / "installed" / part;
    fs::create_directories(copy.parent_path());
    fs::copy(build_folder() / part, copy, fs::copy_options::recursive);
  }
  program_ = path() / "installed/bin/arena";
}

Words Playground::on_machine(const Words& command) const {
  return Words{build_folder() / "test-bin/on_machine"} + machine_ + Words{"--"} + command;
}

Finished Playground::referee(const Words& arguments) const { return run(on_machine(Words{program_} + arguments)); }

Results Playground::play(const Words& arguments) const {
  const std::string out = "run-" + std::to_string(++runs_);
  const Finished played = referee(Words{"run"} + arguments + Words{"--out", out});
  EXPECT_EQ(played.status, 0) << played.err;
  Results results;
  if (played.status != 0) return results;
  for (const auto& row : nlohmann::json::parse(referee({"leaderboard", out, "--episodes", "--format", "json"}).out)) {
    results[row.at("agent")].push_back({row.at("verdict"), row.at("detail"), row.at("score")});
  }
  return results;
}

std::string Playground::open_file(const std::string& name, const std::string& content) const {
  const Finished made = run(on_machine({"sh", "-c", R"(cat > "$0" && chmod 666 "$0")", name}), content);
  EXPECT_EQ(made.status, 0) << made.err;
  return path() / name;
}

std::string Playground::open_folder(const std::string& name) const {
  fs::create_directory(path() / name);
  fs::permissions(path() / name, fs::perms::all);
  return path() / name;
}

std::string Playground::misbehaving(const std::string& name, const std::string& when, const std::string& target) const {
  const std::string entrant = name + "-" + when;
  const std::string file = when == "program" ? name : name + ".so";
  write(entrant + "/orders", when + "\n" + target + "\n");
  fs::copy(build_folder() / "test-bin/misbehaving" / file, path() / entrant / file, fs::copy_options::skip_existing);
  return when == "program" ? entrant + "=stdio:" + entrant + "/" + file + " " + entrant + "/orders" : entrant;
}

std::string mouse_source(const std::string& body, const std::string& before) {
  return "#include <arena/micromouse.hpp>\n" + before +
         "\nusing namespace arena::micromouse;\nstruct Mouse {\n  Move act(const Senses&) {\n    " + body +
         "\n    return {Direction::up, 1};\n  }\n};\nARENA_AGENT(Mouse)\n";
}

std::string speaking_source(const std::string& expression, const std::string& before) {
  return "#include <arena/abi.h>\n#include <string.h>\n" + before + R"(
static int32_t create(arena_bytes start, void** agent, arena_bytes* reply) {
  const char* text = )" +
         expression + R"(;
  reply->data = (const uint8_t*)text;
  reply->size = strlen(text);
  return ARENA_FAILED;
}
ARENA_EXPORT const arena_plugin arena_agent_plugin = {
    ARENA_ABI_VERSION, sizeof(arena_plugin), "micromouse", create, (int32_t(*)(void*, arena_bytes, arena_bytes*))create};
)";
}

}  // namespace arena::test
