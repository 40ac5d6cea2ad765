#include "referee/base/sheets/worded_date.hpp"

#include <fmt/core.h>
#include <unicode/datefmt.h>
#include <unicode/dtfmtsym.h>

#include <algorithm>
#include <map>
#include <memory>
#include <set>
#include <span>

#include "arena/core/text.hpp"
#include "referee/base/sheets/names.hpp"

namespace arena::referee {
namespace {

using Words = std::vector<std::string>;

/// What people put in dates beyond ICU's own patterns.
constexpr std::string_view small_words =
    "at de del a as h hs hrs uhr uur kl klo st nd rd th er 時 时 点 分 秒 시 분 초";
/// Where a country has names of its own for the months.
constexpr std::string_view regions = "ar_DZ ar_MA ar_SY de_AT en_GB es_MX es_PE fr_CA pt_PT";

/// Numbers, with the text before each and after the last.
struct DatePieces {
  Words numbers;
  Words gaps;

  explicit DatePieces(std::string_view text) {
    while (true) {
      gaps.emplace_back(text.substr(0, text.find_first_of(decimal_digits)));
      text.remove_prefix(gaps.back().size());
      if (text.empty()) return;
      numbers.emplace_back(text.substr(0, text.find_first_not_of(decimal_digits)));
      text.remove_prefix(numbers.back().size());
    }
  }
};

Words words_in(const icu::UnicodeString& text) {
  std::string utf8;
  return folded_words(join(DatePieces(text.toUTF8String(utf8)).gaps, " "));
}

struct Language {
  /// From 1, and 0 for a word in the names of several months.
  std::map<std::string, int> months;
  std::set<std::string> weekdays, other_words;
  /// The hours that each mark of morning or afternoon adds.
  std::map<std::string, int> halves{{"am", 0}, {"pm", 12}};

  void learn_month(const std::string& word, int month) {
    if (int& known = months.try_emplace(word, month).first->second; known != month) known = 0;
  }
  bool knows(const std::string& word) const {
    return months.contains(word) || weekdays.contains(word) || other_words.contains(word);
  }
};

void learn_names(Language& language, const icu::DateFormatSymbols& symbols) {
  using Symbols = icu::DateFormatSymbols;
  for (const auto context : {Symbols::FORMAT, Symbols::STANDALONE}) {
    for (const auto width : {Symbols::WIDE, Symbols::ABBREVIATED}) {
      std::int32_t count = 0;
      const icu::UnicodeString* names = symbols.getMonths(count, context, width);
      for (int month = 1; month <= count; ++month) {
        for (const std::string& word : words_in(std::span(names, count)[month - 1])) {
          language.learn_month(word, month);
        }
      }
      names = symbols.getWeekdays(count, context, width);
      for (const icu::UnicodeString& name : std::span(names, count)) {
        for (const std::string& word : words_in(name)) language.weekdays.insert(word);
      }
    }
  }
}

/// Whole dates show the words that join their parts, and any ending or prefix that a month takes there.
void learn_from_examples(Language& language, const icu::DateFormat& format) {
  constexpr double milliseconds_a_month = 30.5 * 24 * 60 * 60 * 1000;
  for (int month = 1; month <= 12; ++month) {
    icu::UnicodeString example;
    for (const std::string& word : words_in(format.format((month - 0.5) * milliseconds_a_month, example))) {
      if (!language.weekdays.contains(word)) language.learn_month(word, month);
    }
  }
}

Language language_of(const icu::Locale& locale) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::DateFormatSymbols symbols(locale, status);
  const std::unique_ptr<icu::DateFormat> format(icu::DateFormat::createDateInstance(icu::DateFormat::kFull, locale));
  if (U_FAILURE(status) != 0 || !format) return {};
  Language language;
  learn_names(language, symbols);
  std::int32_t count = 0;
  const icu::UnicodeString* halves = symbols.getAmPmStrings(count);
  for (int half = 0; half < count; ++half)
    language.halves[join(words_in(std::span(halves, count)[half]), "")] = 12 * half;
  learn_from_examples(language, *format);
  for (const std::string_view word : split(small_words)) language.other_words.emplace(word);
  return language;
}

const std::vector<Language>& all_languages() {
  static const std::vector<Language> languages = [] {
    std::int32_t count = 0;
    const icu::Locale* locales = icu::Locale::getAvailableLocales(count);
    std::vector<Language> all;
    for (const icu::Locale& locale : std::span(locales, count)) {
      if (*locale.getCountry() == '\0' || std::ranges::count(split(regions), locale.getName()) > 0)
        all.push_back(language_of(locale));
    }
    return all;
  }();
  return languages;
}

/// One date's text, as one language would have it.
class DateReading {
 public:
  DateReading(const DatePieces& pieces, std::vector<Words> words, const Language& language)
      : pieces_(pieces), words_(std::move(words)), language_(language) {}

  std::optional<std::string> read() {
    const std::set<int> months = named_months();
    const std::size_t date_numbers = months.empty() ? 3 : 2;
    if (months.size() > 1 || pieces_.numbers.size() < date_numbers) return std::nullopt;
    const std::optional<std::string> date = months.empty() ? numbered_date() : named_date(*months.begin());
    const std::optional<std::string> time = take_time(date_numbers);
    const auto is_known = [&](const std::string& word) { return language_.knows(word); };
    const auto all_known = [&](const Words& words) { return std::ranges::all_of(words, is_known); };
    if (!date || !time || !std::ranges::all_of(words_, all_known)) return std::nullopt;
    return *date + " " + *time;
  }

 private:
  /// "mar" is both a Tuesday and a month in Spanish.
  std::set<int> named_months() const {
    std::set<int> sure, possible;
    for (const Words& words : std::span(words_).first(std::min<std::size_t>(3, words_.size()))) {
      for (const std::string& word : words) {
        const auto month = language_.months.find(word);
        if (month == language_.months.end() || month->second == 0) continue;
        (language_.weekdays.contains(word) ? possible : sure).insert(month->second);
      }
    }
    return sure.empty() ? possible : sure;
  }

  bool is_year(std::size_t at) const {
    const std::string& number = pieces_.numbers[at];
    return number.size() == 4 && number.starts_with("20");
  }

  std::optional<std::string> named_date(int month) const {
    if (is_year(0) == is_year(1)) return std::nullopt;
    const std::size_t year = is_year(0) ? 0 : 1;
    return fmt::format("{}-{}-{}", pieces_.numbers[year], month, pieces_.numbers[1 - year]);
  }

  /// As in "2027年3月5日" and "5 tháng 3 2027".
  std::optional<std::string> numbered_date() const {
    const Words& numbers = pieces_.numbers;
    if (is_year(0)) return fmt::format("{}-{}-{}", numbers[0], numbers[1], numbers[2]);
    if (!is_year(2) || words_[1].empty() || !language_.months.contains(words_[1].back())) return std::nullopt;
    return fmt::format("{}-{}-{}", numbers[2], numbers[1], numbers[0]);
  }

  /// The time whose hour is the number `at`.
  std::optional<std::string> take_time(std::size_t at) {
    const Words& numbers = pieces_.numbers;
    if (numbers.size() == at) return "23:59:59";
    if (numbers.size() < at + 2 || numbers.size() > at + 3 || numbers[at].size() > 2) return std::nullopt;
    for (std::size_t i = at + 1; i < numbers.size(); ++i) {
      if (std::ranges::count(split(": . h 時 时 点 分 시 분"), trim(pieces_.gaps[i])) == 0) return std::nullopt;
    }
    std::int64_t hour = parse_integer(numbers[at]).value_or(0);
    if (const std::optional<int> half = take_half(at); half && hour <= 12) hour = hour % 12 + *half;
    return fmt::format("{}:{}:{}", hour, numbers[at + 1], numbers.size() > at + 2 ? numbers.back() : "00");
  }

  /// The mark of morning or afternoon is right after the time or right before it.
  std::optional<int> take_half(std::size_t at) {
    if (const auto after = language_.halves.find(join(words_.back(), "")); after != language_.halves.end()) {
      words_.back().clear();
      return after->second;
    }
    const auto before = language_.halves.find(words_[at].empty() ? "" : words_[at].back());
    if (before == language_.halves.end()) return std::nullopt;
    words_[at].pop_back();
    return before->second;
  }

  const DatePieces& pieces_;
  /// Of each gap.
  std::vector<Words> words_;
  const Language& language_;
};

}  // namespace

std::optional<std::string> date_in_figures(std::string_view text) {
  constexpr std::size_t most_bytes = 200;
  const DatePieces pieces(text);
  std::vector<Words> words;
  for (const std::string& gap : pieces.gaps) words.push_back(folded_words(gap));
  const auto first = std::ranges::find_if(words, [](const Words& some) { return !some.empty(); });
  if (text.size() > most_bytes || pieces.numbers.size() < 2 || first == words.end()) return std::nullopt;
  // Some other language has another month for "Mar".
  static const Language english = language_of(icu::Locale::getEnglish());
  if (auto reading = DateReading(pieces, words, english).read()) return reading;
  std::set<std::string> readings;
  for (const Language& language : all_languages()) {
    if (!language.knows(first->front())) continue;
    if (const auto reading = DateReading(pieces, words, language).read()) readings.insert(*reading);
  }
  return readings.size() == 1 ? std::optional(*readings.begin()) : std::nullopt;
}

}  // namespace arena::referee
