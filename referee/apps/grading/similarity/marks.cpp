#include "referee/apps/grading/similarity/marks.hpp"

#include <algorithm>
#include <map>

#include "arena/core/json.hpp"

namespace arena::referee::grading {
namespace {

/// JSON is slow, so a longer action is compared as bytes. The SDKs and the text protocols write the same ones.
constexpr std::size_t longest_action_read = 32'768;
/// Agents part early, so an episode is read only this far. Short actions recur and cost nothing to read again.
constexpr std::size_t most_steps = 1000, most_json = 2048, json_for_free = 48;
/// Fewer numbers and words are an empty answer, or one move over and over, which strangers hit on alike.
constexpr std::size_t least_substance = 4;

Mark mark_of(std::string_view bytes) { return std::hash<std::string_view>()(bytes); }

Mark chained(Mark first, Mark second) {
  const std::array both{first, second};
  return mark_of({reinterpret_cast<const char*>(both.data()), sizeof both});
}

/// The order of an object's members does not count, nor does a member that is empty.
void add_member(Tracer::Value& object, const Tracer::Value& member) {
  if (member.size == 0) return;
  object.exact += chained(member.field, member.exact);
  object.unordered += chained(member.field, member.unordered);
  object.size += member.size;
}

Tracer::Value value_of(const Json& json, Mark field = 0) {
  Tracer::Value value{field};
  if (json.is_object()) {
    for (const auto& [key, member] : json.items()) add_member(value, value_of(member, mark_of(key)));
  } else if (json.is_array()) {
    for (const Json& element : json) {
      const Tracer::Value inner = value_of(element);
      value.exact = chained(value.exact, inner.exact);
      value.unordered += chained(0, inner.unordered);
      value.size += inner.size;
    }
  } else if (!json.is_null()) {
    value.exact = value.unordered = json.is_number_integer() ? json.get<Mark>() : mark_of(dumped(json));
    value.size = 1;
  }
  return value;
}

/// The values of one field through an episode. It is marked at ever wider steps.
class Strand {
 public:
  void add(const Tracer::Value& value, std::vector<Mark>& marks) {
    if (steps_++ == 0) {
      exact_ = value.field;
      unordered_ = ~value.field;
    }
    if (steps_ == 1 || value.exact != last_) substance_ += value.size;
    last_ = value.exact;
    exact_ = chained(exact_, value.exact);
    unordered_ = chained(unordered_, value.unordered);
    if (steps_ < next_marked_) return;
    next_marked_ += 1 + next_marked_ / 3;
    mark(marks);
  }

  void mark(std::vector<Mark>& marks) const {
    if (substance_ >= least_substance) marks.insert(marks.end(), {exact_, unordered_});
  }

  Mark exact() const { return exact_; }

 private:
  Mark exact_ = 0, unordered_ = 0, last_ = 0;
  std::size_t steps_ = 0, next_marked_ = 1, substance_ = 0;
};

}  // namespace

const Tracer::Action& Tracer::read(const std::string& action) {
  const Mark bytes = mark_of(action);
  const auto [known, is_new] = actions_.try_emplace(bytes);
  Action& read = known->second;
  if (!is_new) return read;
  if (action.size() > longest_action_read) return read = {{{0, bytes, bytes, action.size()}}, most_json};

  const std::string text = game_.action_json(action);
  const Json json = Json::parse(text, nullptr, false);
  read.cost = text.size() - std::min(text.size(), json_for_free);
  if (json.is_discarded()) return read;
  Value whole = json.is_object() ? Value{} : value_of(json);
  if (json.is_object()) {
    for (const auto& [key, member] : json.items()) {
      add_member(whole, read.values.emplace_back(value_of(member, mark_of(key))));
    }
  }
  read.values.push_back(whole);
  std::erase_if(read.values, [](const Value& value) { return value.size == 0; });
  return read;
}

const Trace& Tracer::trace(const ActionLog& log) {
  const auto [known, is_new] = traces_.try_emplace(mark_of(log.stored()));
  Trace& trace = known->second;
  if (!is_new) return trace;

  const std::vector<std::string> actions = log.actions();
  std::map<Mark, Strand> strands;
  for (std::size_t step = 0, cost = 0; step < std::min(actions.size(), most_steps) && cost < most_json; ++step) {
    const Action& action = read(actions[step]);
    for (const Value& value : action.values) strands[value.field].add(value, trace.marks);
    cost += action.cost;
  }
  for (const auto& [field, strand] : strands) strand.mark(trace.marks);
  trace.whole = strands[0].exact();
  std::ranges::sort(trace.marks);
  trace.marks.erase(std::unique(trace.marks.begin(), trace.marks.end()), trace.marks.end());
  return trace;
}

}  // namespace arena::referee::grading
