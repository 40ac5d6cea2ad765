arena_add_bundled_agent(micromouse wall-follower wall_follower.cpp)
arena_add_bundled_agent(micromouse flood-fill flood_fill.cpp)
arena_add_bundled_agent(micromouse incomplete incomplete.cpp)
arena_add_bundled_agent(micromouse complete complete.cpp)

add_library(micromouse_planner STATIC
  champion/chart.cpp champion/clues.cpp champion/planner.cpp champion/race.cpp champion/shortcuts.cpp
  champion/wall_model.cpp champion/worth.cpp)
target_link_libraries(micromouse_planner PUBLIC arena_sdk)
arena_add_bundled_agent(micromouse champion champion/champion.cpp)
target_link_libraries(agent-micromouse-champion PRIVATE micromouse_planner)

# Fits, tunes and cross-validates the champion. It is no part of the product.
add_library(micromouse_workshop STATIC EXCLUDE_FROM_ALL workshop/collection.cpp workshop/fitting.cpp workshop/trials.cpp)
target_link_libraries(micromouse_workshop PUBLIC micromouse_planner arena_micromouse)
add_executable(mouse-workshop EXCLUDE_FROM_ALL workshop/main.cpp)
target_link_libraries(mouse-workshop PRIVATE micromouse_workshop)
