#include "referee/runs/store/record.hpp"

#include "arena/core/proto_json.hpp"
#include "arena/v1/record.pb.h"

namespace arena::referee {

void Record::set_log(const SteppedLog& entries) {
  v1::LogSpans spans;
  for (const LogEntry& entry : entries) {
    v1::LogSpan& span = *spans.add_spans();
    span.set_step(entry.step);
    span.set_size(entry.text.size());
    span.set_cut(entry.cut);
  }
  log = text_of(entries);
  log_spans = spans.SerializeAsString();
}

SteppedLog Record::stepped_log() const {
  v1::LogSpans spans;
  if (!parse_untrusted(log_spans, spans)) spans.Clear();
  SteppedLog entries;
  std::string_view rest = log;
  for (const v1::LogSpan& span : spans.spans()) {
    entries.push_back({span.step(), std::string(rest.substr(0, span.size())), span.cut()});
    rest.remove_prefix(entries.back().text.size());
  }
  if (!rest.empty()) return {{0, log}};
  return entries;
}

}  // namespace arena::referee
