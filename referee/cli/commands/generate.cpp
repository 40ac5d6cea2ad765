#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>

#include "arena/core/source_file.hpp"
#include "arena/core/suggest.hpp"
#include "arena/core/text.hpp"
#include "referee/base/system/files.hpp"
#include "referee/base/system/terminal.hpp"
#include "referee/base/system/threads.hpp"
#include "referee/cli/help.hpp"
#include "referee/cli/tournament_options.hpp"
#include "referee/runs/tournament/progress_bar.hpp"

namespace arena::referee {
namespace {

std::string format_from(const GameInfo& game, const Arguments& arguments) {
  std::string format = arguments.text("--format", game.file_formats.at(0));
  if (std::ranges::count(game.file_formats, format) == 0)
    throw InputError(not_found(game.id + " format", format, game.file_formats));
  return format;
}

/// Converting files into their own folder could replace an original with a form that holds less.
void refuse_overwriting_originals(const InstanceSet& set, const std::filesystem::path& target) {
  std::error_code ignored;
  if (!std::filesystem::exists(target, ignored)) return;
  if (std::ranges::any_of(set.paths(), [&](const auto& source) { return lies_within(target, source); })) {
    throw InputError(target, 0, "this is one of the files being converted; choose another --out");
  }
}

/// Whether `file` reads back as the instance that it was written from.
bool keeps_everything(const Game& game, const Instance& instance, const Settings& settings, const WrittenFile& file) {
  const std::string& own = game.info().file_formats.at(0);
  const Instance converted{instance.name, game.read(SourceFile(instance.name, file.content))};
  return game.write(converted, settings, own).content == game.write(instance, settings, own).content;
}

ExitStatus generate(const GameRegistry& games, const Arguments& arguments) {
  const Game& game = game_from(games, arguments);
  const Settings settings = settings_from(game, arguments);
  const std::string format = format_from(game.info(), arguments);
  const InstanceSet set(game, games, arguments.given("SET"), set_options_from(arguments));
  const bool converts = format != game.info().file_formats.at(0);
  std::atomic<bool> warned = false;
  const auto written = [&](std::size_t position) {
    const Instance instance = set.at(position);
    WrittenFile file = Given{"", instance.name}.blamed([&] { return game.write(instance, settings, format); });
    if (converts && !warned && !keeps_everything(game, instance, settings, file) && !warned.exchange(true)) {
      print_warning(fmt::format("the {} format holds less than {} does, so {} will not play the same", format,
                                game.info().file_formats.at(0), instance.name));
    }
    return file;
  };

  if (set.size() == 1 && !arguments.has("--out")) {
    const std::string content = written(0).content;
    if (::isatty(STDOUT_FILENO) != 0 && printable(content) != content)
      throw InputError("this format is binary; give --out DIR");
    print_result(content);
    return exit_done;
  }
  const std::filesystem::path out = arguments.path("--out").value_or(game.info().id + "-instances");
  {
    ProgressBar bar("files");
    const auto write = [&](std::size_t position) {
      const WrittenFile file = written(position);
      const std::filesystem::path target = out / (set.name(position) + file.extension);
      refuse_overwriting_originals(set, target);
      write_file_unsynced(target, file.content);
    };
    parallel_for(set.size(), core_count(), write, [&](std::size_t done) { bar.update(done, set.size()); });
  }
  print_note(fmt::format("wrote {} to {}", counted(set.size(), "file"), out.string()));
  return exit_done;
}

}  // namespace

Command generate_command(const GameRegistry& games) {
  std::vector<std::string> formats;
  for (const auto& game : games.all())
    formats.push_back(game->info().id + ": " + join(game->info().file_formats, ", "));
  const std::vector<Option> own = {
      game_option(),
      {.name = "SET",
       .help = "A generator with a count, or a file, folder or archive to convert.",
       .required = true,
       .repeats = true},
      {"--out", "DIR", "Where to write (default: stdout for one instance, else GAME-instances)."},
      {"--format", "FORMAT", "The file format; the first of each game is its default. " + join(formats, "; ") + "."}};
  return {"generate", "Write a generated set as files, or convert files to another format.",
          examples_for_each_game(games, "arena generate {game} {generator}:10 --out my-{game}-set"),
          own + shared_options({"--seed", "--secret-file", "--set", "--skip-bad"}), generate};
}

}  // namespace arena::referee
