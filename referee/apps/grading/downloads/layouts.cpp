// Telling a submission's files apart by their look.
#include "referee/apps/grading/downloads/layouts.hpp"

#include <algorithm>
#include <fstream>

#include "arena/core/text.hpp"
#include "referee/base/system/archive.hpp"

namespace arena::referee::grading {
namespace {

bool is_among(const std::string& word, std::string_view words) {
  return std::ranges::count(split(words), to_lower(word)) > 0;
}

bool contains(const std::string& text, const std::string& piece) { return text.find(piece) != std::string::npos; }

/// What only a program's own folder has at its top.
bool is_project_part(const fs::path& entry) {
  return is_among(entry.extension(), ".h .hh .hpp .hxx") ||
         is_among(entry.filename(), "makefile cmakelists.txt pyproject.toml requirements.txt src include") ||
         (is_code(entry) && is_among(entry.stem(), "agent main __main__"));
}

bool stands_alone(const fs::path& entry) {
  if (!fs::is_directory(entry)) return is_packed(entry) || (is_code(entry) && has_entry_point(head_of(entry)));
  return !is_among(entry.filename(), "src include test tests build examples data") && !fs::is_symlink(entry) &&
         std::ranges::any_of(entries_of(entry), stands_alone);
}

}  // namespace

bool belong_together(const Paths& entries) {
  // A program may come with a test driver, but three programs are a class.
  const auto programs = std::ranges::count_if(entries, stands_alone);
  if (programs > 2) return false;
  if (std::ranges::any_of(entries, is_project_part)) return true;
  if (programs == 2) return false;
  for (const fs::path& entry : entries) {
    const std::string source = is_code(entry) ? head_of(entry) : "";
    const auto is_used = [&](const fs::path& other) { return other != entry && mentions(source, other.filename()); };
    if (!source.empty() && std::ranges::any_of(entries, is_used)) return true;
  }
  return false;
}

Paths entries_of(const fs::path& folder) {
  Paths entries;
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    const std::string name = entry.path().filename();
    if (!name.starts_with('.') && !is_among(name, "__macosx __pycache__ thumbs.db desktop.ini"))
      entries.push_back(entry);
  }
  std::sort(entries.begin(), entries.end());
  return entries;
}

std::string bare_name(const fs::path& entry) {
  if (fs::is_directory(entry)) return entry.filename();
  return entry.stem().extension() == ".tar" ? entry.stem().stem() : entry.stem();
}

bool is_code(const fs::path& file) { return is_among(file.extension(), ".c .cc .cpp .cxx .h .hh .hpp .hxx .py .so"); }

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

bool has_entry_point(const std::string& source) {
  return std::ranges::any_of(
      std::array{"ARENA_AGENT", "arena_plugin", "main(", "main (", "def act(", "stdin", "input()", "__main__"},
      [&](const char* sign) { return contains(source, sign); });
}

bool mentions(const std::string& source, const fs::path& name) {
  const std::string file = name;
  if (contains(source, file + '"') || contains(source, file + '\'') || contains(source, '<' + file + '>')) return true;
  const std::string module = name.stem();
  return (name.extension() == ".py" || !name.has_extension()) &&
         (contains(source, "import " + module) || contains(source, "from " + module));
}

}  // namespace arena::referee::grading
