arena_add_bundled_agent(minesweeper random random.cpp)
arena_add_bundled_agent(minesweeper single-point single_point.cpp)

add_library(minesweeper_strategy STATIC
  strategy/backtracker.cpp strategy/champion.cpp strategy/coin_flips.cpp strategy/doubts.cpp strategy/endgame.cpp
  strategy/foresight.cpp strategy/free_areas.cpp strategy/frontier.cpp strategy/knowledge.cpp strategy/look_ahead.cpp
  strategy/model.cpp strategy/odds.cpp strategy/promise.cpp strategy/region.cpp strategy/rows.cpp strategy/safest.cpp
  strategy/survey.cpp)
target_link_libraries(minesweeper_strategy PUBLIC arena_minesweeper_counting)

foreach(name limited-search sat probability champion)
  string(REPLACE - _ source ${name}.cpp)
  arena_add_bundled_agent(minesweeper ${name} ${source})
  target_link_libraries(agent-minesweeper-${name} PRIVATE minesweeper_strategy)
endforeach()
target_link_libraries(agent-minesweeper-sat PRIVATE arena_minesweeper_sat)
