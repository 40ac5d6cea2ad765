#include "referee/apps/server/api.hpp"

#include <fmt/core.h>

#include "referee/apps/server/episode_list.hpp"
#include "referee/apps/server/materials.hpp"
#include "referee/apps/server/organiser.hpp"
#include "referee/base/http/client.hpp"

namespace arena::referee::server {
namespace {

HttpResponse too_many() { return wait_for(2, "too many requests; wait a few seconds"); }

std::string bearer_token(const HttpRequest& request) {
  const std::vector<std::string_view> words = split(request.authorization);
  return words.size() == 2 && to_lower(words[0]) == "bearer" ? std::string(words[1]) : "";
}

/// An upload holds memory and a replay takes work, so each counts for several plain requests.
int cost_of(const Call& call) { return call.posts || call.route.size() > 2 || call.is({"materials"}) ? 4 : 1; }

}  // namespace

Api::Api(const Contest& contest, Judge& judge, const Board& board, const Final& final)
    : contest_(contest),
      judge_(judge),
      board_(board),
      pages_(contest.games()),
      materials_(materials_of(contest)),
      views_(contest, judge, board),
      intake_(contest, judge, views_),
      organiser_routes_(contest, judge, board, final, views_) {}

HttpHandler Api::handler() {
  const auto guarded = [this](const HttpRequest& request) {
    try {
      return admit(request);
    } catch (const std::exception& error) {
      return at_once(our_error(error));
    }
  };
  return {guarded, refusal};
}

std::optional<Api::Caller> Api::caller_with(const std::string& token) const {
  if (const std::optional<Participant> participant = contest_.ledger().holder_of(token))
    return Caller{participant, "participant " + participant->key};
  const std::optional<std::string> organiser = contest_.ledger().organiser_with(token);
  return organiser ? std::optional(Caller{std::nullopt, *organiser}) : std::nullopt;
}

Admission Api::admit(const HttpRequest& request) {
  const Call call(request);
  // Behind a proxy everyone has one address, so an address is limited only in its wrong tokens.
  if (!limiter_.allow(fmt::format("connection {}", request.connection))) return at_once(too_many());
  if (auto answer = for_anyone(call)) return at_once(call.reads ? std::move(*answer) : wrong_method(call));
  if (call.route.empty()) return at_once(not_here());

  const std::optional<Caller> caller = caller_with(bearer_token(request));
  if (!caller) {
    if (!limiter_.allow("address " + request.peer_address)) return at_once(too_many());
    return at_once(refusal(
        401, request.authorization.empty() ? "this needs your token" : "this token is not valid; ask the organiser"));
  }
  if (!limiter_.allow("token of " + caller->name, cost_of(call))) return at_once(too_many());
  if (call.posts && (call.is({"submissions"}) || call.is({"tries"}))) {
    return caller->participant ? intake_.admit(call, *caller->participant, call.is({"tries"}))
                               : at_once(refusal(403, "an organiser's token cannot submit; use a participant's"));
  }
  return at_once(for_caller(call, *caller));
}

std::optional<HttpResponse> Api::for_anyone(const Call& call) const {
  if (auto file = pages_.at(call.path)) return file;
  if (call.is({"tournament"})) return json_response(views_.of_contest());
  if (!call.is({"leaderboard"}) && !call.is({"final"})) return std::nullopt;
  if (contest_.rules().is_assignment) return refusal(404, "an assignment has no leaderboard");
  const auto tables = board_.tables();
  if (call.is({"leaderboard"})) return response(200, "application/json", tables->open);
  return tables->final && contest_.phase().released ? response(200, "application/json", *tables->final)
                                                    : refusal(403, "the final standings have not been released");
}

HttpResponse Api::for_caller(const Call& call, const Caller& caller) const {
  if (call.route.front() == "organiser") {
    return caller.participant ? refusal(403, "this needs an organiser's token")
                              : organiser_routes_.answer(call, caller.name);
  }
  const bool changes = call.is({"submissions", "*", "cancel"}) || call.is({"submissions", "*", "choose"});
  if (changes ? !call.posts : !call.reads) return wrong_method(call);
  if (call.is({"materials"})) return json_response(materials_);
  if (call.is({"me"})) {
    return json_response(caller.participant ? views_.of(*caller.participant)
                                            : JsonText::object({{"organiser", true}, {"name", caller.name}}));
  }
  if (call.is({"submissions", "latest", "choose"})) return choose(std::nullopt, call, caller);
  if (call.route.size() < 2 || call.route.front() != "submissions") return not_here();
  // Someone else's submission looks just like one that does not exist.
  const std::optional<Upload> upload = contest_.ledger().upload(call.number_at(1));
  if (!upload || (caller.participant && upload->participant != caller.participant->id)) return not_here();
  return about(*upload, call, caller);
}

HttpResponse Api::about(const Upload& upload, const Call& call, const Caller& caller) const {
  if (call.is({"*", "*"})) return json_response(views_.of(upload));
  if (call.is({"*", "*", "cancel"})) return cancel(upload, caller);
  if (call.is({"*", "*", "choose"})) return choose(upload, call, caller);
  if (call.is({"*", "*", "source"})) {
    if (!caller.participant) contest_.ledger().log(caller.name, "read", upload.called());
    HttpResponse source = response(200, "application/octet-stream", contest_.ledger().content(upload));
    source.headers.emplace_back("Content-Disposition",
                                "attachment; filename*=UTF-8''" + percent_encoded(upload.file_name));
    return source;
  }
  const bool lists = call.is({"*", "*", "episodes"});
  if (!lists && !call.is({"*", "*", "episodes", "*"})) return not_here();
  const bool is_judged = contest_.judgement(upload).has_value();
  const HttpResponse not_yet = refusal(409, "it has not been played yet");
  if (lists) return is_judged ? json_response(EpisodeList(contest_, upload).outlines()) : not_yet;
  if (call.number_at(3) < 0) return not_here();
  if (const auto episode = EpisodeList(contest_, upload).episode(call.number_at(3))) return json_response(*episode);
  return is_judged ? not_here() : not_yet;
}

HttpResponse Api::cancel(const Upload& upload, const Caller& caller) const {
  Ledger& ledger = contest_.ledger();
  std::optional<HttpResponse> refused;
  ledger.atomically([&] {
    if (upload.cancelled) return;
    if (caller.participant) {
      // One that has been judged once is in the results, even while a change of the rules has it played again.
      refused = ledger.judgement(upload, Round::open) ? refusal(409, "it has already been played")
                                                      : locked_out(contest_, upload.participant, now());
    }
    if (!refused) cancel_upload(ledger, upload, caller.name);
  });
  if (refused) return *refused;
  judge_.catch_up(ledger.participant(upload.participant));
  return json_response(views_.of(ledger.upload(upload.id).value_or(upload)));
}

HttpResponse Api::choose(const std::optional<Upload>& upload, const Call& call, const Caller& caller) const {
  if (!caller.participant) return refusal(403, "only a participant can choose their entry");
  if (upload && (upload->is_try || upload->cancelled))
    return refusal(409, upload->is_try ? "a try cannot count; submit it" : "it was cancelled, so it cannot count");
  if (upload && call.query("anyway") != "1") {
    const bool is_too_late = views_.portfolio(*caller.participant).is_past_cutoff(*upload);
    if (is_too_late || upload->builds == false) {
      return refusal(409, fmt::format("{} {}, so it earns nothing if you choose it", upload->called(),
                                      is_too_late ? "came after the cut-off" : "does not build"));
    }
  }
  if (!choices_.allow(caller.name)) {
    return wait_for(std::chrono::ceil<std::chrono::seconds>(choices_.interval()).count(),
                    "you have changed your choice too often; wait a few minutes");
  }
  Ledger& ledger = contest_.ledger();
  const std::int64_t participant = caller.participant->id;
  const std::optional<std::int64_t> choice = upload ? std::optional(upload->id) : std::nullopt;
  std::optional<HttpResponse> refused;
  ledger.atomically([&] {
    const Moment moment = now();
    refused = locked_out(contest_, participant, moment);
    if (refused || ledger.chosen(participant, std::nullopt) == choice) return;
    ledger.choose(participant, choice, moment);
    ledger.log(caller.name, "choose", upload ? upload->called() : "the latest");
  });
  return refused ? *refused : json_response(views_.of(*caller.participant));
}

}  // namespace arena::referee::server
