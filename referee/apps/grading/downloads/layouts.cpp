// Telling a submission's files apart by their look.
#include "referee/apps/grading/downloads/layouts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <fstream>

#include "arena/core/text.hpp"
#include "referee/agents/stdio/references.hpp"
#include "referee/base/sheets/names.hpp"
#include "referee/base/system/archive.hpp"

namespace arena::referee::grading {
namespace {

bool is_among(const std::string& word, std::string_view words) {
  return std::ranges::count(split(words), to_lower(word)) > 0;
}

bool contains(const std::string& text, const std::string& piece) { return text.find(piece) != std::string::npos; }

/// Whose work a file is does not depend on whether this assignment can run it.
bool is_in_other_language(const fs::path& file) {
  return is_among(
      file.extension(),
      ".js .mjs .cjs .ts .rs .go .pas .pp .rb .pl .pm .lua .hs .ml .kt .scala .cs .fs .swift .jl .r .m .f90 .zig "
      ".nim .adb .lisp .scm .rkt .clj .ex .exs .erl .php .dart .tcl");
}

/// What only a program's own folder has at its top.
bool is_project_part(const fs::path& entry) {
  return is_among(entry.extension(), ".h .hh .hpp .hxx") ||
         is_among(entry.filename(), "makefile cmakelists.txt pyproject.toml requirements.txt src include") ||
         is_among(entry.filename(), "pom.xml build.gradle build.gradle.kts myagent.java myagent.class") ||
         (is_code(entry) && is_among(entry.stem(), "agent main __main__"));
}

bool stands_alone(const fs::path& entry) {
  if (!is_folder(entry)) return is_packed(entry) || (is_code(entry) && has_entry_point(head_of(entry)));
  return !is_among(entry.filename(), "src include test tests build examples data") && !is_link(entry) &&
         std::ranges::any_of(entries_of(entry), stands_alone);
}

bool imports(const std::string& source, const std::string& module) {
  if (!contains(source, module)) return false;
  return std::ranges::any_of(split(source, "\r\n;"), [&](std::string_view line) {
    const std::vector<std::string_view> words = split(line.substr(0, line.find('#')), " \t,.():");
    return std::ranges::count(words, "import") > 0 && std::ranges::count(words, module) > 0;
  });
}

bool uses_java_class(const std::string& source, const std::string& name) {
  if (contains(source, "new " + name + "(") || contains(source, "extends " + name + " ")) return true;
  const std::string start = name + ".";
  return std::ranges::any_of(split(source, " \t\r\n(!="), [&](std::string_view word) {
    return word.starts_with(start) && !word.substr(start.size()).starts_with("java");
  });
}

bool any_is_used(const Paths& entries) {
  for (const fs::path& entry : entries) {
    const std::string source = is_code(entry) ? head_of(entry) : "";
    const auto is_used = [&](const fs::path& other) { return other != entry && mentions(source, other.filename()); };
    if (!source.empty() && std::ranges::any_of(entries, is_used)) return true;
  }
  return false;
}

/// A student number or an address, as people do not name the files of a program.
bool is_named_for_somebody(const fs::path& entry) {
  constexpr std::size_t shortest_number = 4;
  const std::string name = bare_name(entry);
  const auto is_long_number = [](std::string_view word) {
    return word.size() >= shortest_number && is_digits(word.substr(1));
  };
  return is_work(entry) && (contains(name, "@") || std::ranges::any_of(split(name, "_- "), is_long_number));
}

}  // namespace

bool is_work(const fs::path& entry) { return is_code(entry) || is_packed(entry) || is_folder(entry); }

bool belong_together(const Paths& entries) {
  constexpr int most_in_one_program = 10;
  // A program may come with a test driver, but three programs are a class.
  const auto programs = std::ranges::count_if(entries, stands_alone);
  if (programs > 2) return false;
  const auto personal = std::ranges::count_if(entries, is_named_for_somebody);
  const bool mostly_personal = personal > 1 && 2 * personal > std::ranges::count_if(entries, is_work);
  if (mostly_personal && (personal > most_in_one_program || !any_is_used(entries))) return false;
  if (std::ranges::any_of(entries, is_project_part)) return true;
  if (programs == 2) return false;
  return any_is_used(entries);
}

Paths entries_of(const fs::path& folder) {
  Paths entries;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (!is_hidden(entry.path().filename())) entries.push_back(entry);
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::string bare_name(const fs::path& entry) {
  if (is_folder(entry)) return entry.filename();
  return entry.stem().extension() == ".tar" ? entry.stem().stem() : entry.stem();
}

bool is_folder(const fs::path& entry) {
  std::error_code unreadable;
  return fs::is_directory(entry, unreadable);
}

bool is_link(const fs::path& entry) {
  std::error_code unreadable;
  return fs::is_symlink(entry, unreadable);
}

bool is_hidden(const fs::path& name) {
  return name.string().starts_with('.') || is_among(name, "__macosx __pycache__ thumbs.db desktop.ini");
}

bool is_document(const fs::path& file) {
  return is_among(file.extension(), ".pdf .doc .docx .odt .pptx .md .png .jpg .jpeg .gif .mp4 .mov");
}

void copy_into(Handin& handin, const fs::path& entry, const std::string& name) {
  handin.sources.push_back(entry);
  std::error_code error;
  fs::create_directories(handin.path, error);
  if (is_link(entry) && is_document(entry)) return;
  if (is_link(entry)) return withhold_if_link(handin, entry);
  using enum fs::copy_options;
  if (!error) fs::copy(entry, handin.path / name, recursive | copy_symlinks | skip_existing, error);
  if (error) handin.withhold(fmt::format("cannot copy {}: {}", entry.filename().string(), error.message()));
}

void withhold_if_link(Handin& handin, const fs::path& entry) {
  if (is_link(entry)) handin.withhold(entry.filename().string() + " is a link; put the files themselves in its place");
}

bool is_code(const fs::path& file) {
  return is_among(file.extension(), ".c .cc .cpp .cxx .h .hh .hpp .hxx .py .java .so") || is_in_other_language(file);
}

bool is_packed(const fs::path& file) {
  constexpr std::size_t signature_bytes = 512;
  return !is_among(file.extension(), ".docx .xlsx .pptx .odt .ods .odp .pages .npz") &&
         is_archive(head_of(file, signature_bytes));
}

std::string head_of(const fs::path& file, std::size_t most) {
  std::error_code unreadable;
  const std::uintmax_t size = fs::file_size(file, unreadable);
  if (unreadable) return {};
  std::string head(std::min<std::uintmax_t>(size, most), '\0');
  head.resize(std::ifstream(file, std::ios::binary).read(head.data(), std::ssize(head)).gcount());
  return head;
}

bool is_sdk_agent(const std::string& source) {
  const bool in_java = contains(source, "import arena.") && contains(source, "implements") && contains(source, " act(");
  return in_java || contains(source, "def act(") || contains(source, "ARENA_AGENT");
}

bool has_entry_point(const std::string& source) {
  return is_sdk_agent(source) || std::ranges::any_of(std::array{"arena_plugin", "main(", "main (", "stdin", "STDIN",
                                                                "readln", "input()", "__main__"},
                                                     [&](const char* sign) { return contains(source, sign); });
}

bool mentions(const std::string& source, const fs::path& name) {
  const std::string file = name;
  if (contains(source, file + '"') || contains(source, file + '\'') || contains(source, '<' + file + '>')) return true;
  if (is_in_other_language(name)) {
    return contains(source, name.stem()) && std::ranges::any_of(loaded_modules(source), [&](const fs::path& module) {
             return module.stem() == name.stem();
           });
  }
  if (name.extension() == ".java") return uses_java_class(source, name.stem());
  return (name.extension() == ".py" || !name.has_extension()) && imports(source, name.stem());
}

}  // namespace arena::referee::grading
