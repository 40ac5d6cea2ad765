// Any bytes as the opening of a source, and as what a compiler or a sanitizer said of it.
#include <cstdint>

#include "referee/agents/build/diagnostics.hpp"
#include "referee/agents/build/opening_headers.hpp"
#include "referee/apps/check/sanitizer_report.hpp"
#include "referee/apps/check/warnings.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace arena::referee;
  const std::string bytes(data, data + size);
  const Submission submission{{{"a.cpp", bytes}, {"a.h", bytes.substr(size / 2)}}};
  opening_of(submission, "a.cpp");
  find_warnings(bytes, submission);
  find_crash_site(bytes, submission);
  link_advice({.log = bytes}, {"a.cpp", "b.cpp"});
  return 0;
}
