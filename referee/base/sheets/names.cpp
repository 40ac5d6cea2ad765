#include "referee/base/sheets/names.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "arena/core/text.hpp"

namespace arena::referee {
namespace {

const utf8proc_uint8_t* as_bytes(std::string_view text) {
  return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

/// `text` after utf8proc's `options`, with a space for each character that is neither a letter, a digit, an accent nor
/// one of `kept`.
std::string letters_of(std::string_view text, int options, std::string_view kept) {
  const std::string valid = is_utf8(text) ? std::string(text) : printable(text);
  utf8proc_uint8_t* raw = nullptr;
  const utf8proc_ssize_t size = utf8proc_map(as_bytes(valid), std::ssize(valid), &raw, utf8proc_option_t(options));
  const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> mapped(raw, std::free);
  std::string letters;
  for (utf8proc_ssize_t at = 0; at < size;) {
    utf8proc_int32_t code = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(raw + at, size - at, &code);
    const utf8proc_category_t category = utf8proc_category(code);
    const std::string_view character(reinterpret_cast<const char*>(raw + at), length);
    const bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_NO;
    letters += is_letter || kept.find(character) != std::string_view::npos ? character : " ";
    at += length;
  }
  return letters;
}

}  // namespace

bool is_digits(std::string_view text) { return !text.empty() && trim(text, decimal_digits).empty(); }

std::size_t count_numbers(std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = text.find_first_of(decimal_digits); at != std::string_view::npos; ++count)
    at = text.find_first_of(decimal_digits, text.find_first_not_of(decimal_digits, at));
  return count;
}

std::vector<std::string> folded_words(std::string_view name) {
  const std::string letters =
      letters_of(name, UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK, "");
  const std::vector<std::string_view> words = split(letters);
  return {words.begin(), words.end()};
}

std::string folded(std::string_view name) { return join(folded_words(name), ""); }

std::vector<std::string> folded_orders(std::string_view name) {
  constexpr std::size_t most_orders = 12;
  std::vector<std::string> words = folded_words(name);
  std::vector<std::string> orders;
  while (orders.size() < std::min(words.size(), most_orders)) {
    orders.push_back(join(words, ""));
    std::rotate(words.begin(), words.begin() + 1, words.end());
  }
  return orders;
}

std::string safe_file_name(std::string_view name) {
  constexpr std::size_t most_bytes = 120;
  const std::string letters = letters_of(name, UTF8PROC_COMPOSE, "-_.@");
  const std::vector<std::string_view> words = split(trim(letters, " -.@"));
  std::string safe = join({words.begin(), words.end()}, "_").substr(0, most_bytes);
  while (!is_utf8(safe)) safe.pop_back();
  return safe.empty() ? "unnamed" : safe;
}

}  // namespace arena::referee
