#pragma once

#include "referee/apps/server/contest.hpp"
#include "referee/base/http/server.hpp"
#include "referee/runs/entrants/entrant_list.hpp"

namespace arena::referee::server {

struct ServeRequest {
  const Game& game;
  Conditions conditions;
  std::string title;
  Rules rules;
  /// The organiser's own entrants.
  std::vector<Entry> house;
  Recipes recipes;
  /// The public sets.
  std::vector<Given> sets;
  SetOptions set_options;
  std::filesystem::path out;
  std::filesystem::path secret_file;
  Given listen;
  std::size_t jobs = 1;
};

/// Plays the house's entrants, calls `on_listening`, and takes submissions until the process is `interrupted`.
void serve(const GameRegistry& games, const ServeRequest& request,
           const std::function<void(const HttpServer&, const Contest&)>& on_listening);

}  // namespace arena::referee::server
