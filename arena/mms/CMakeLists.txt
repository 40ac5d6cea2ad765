arena_add_game(mms
  best_run.cpp command_line.cpp episode.cpp game.cpp lattice.cpp rules.cpp stats.cpp text_protocol.cpp tools.cpp
  trace.cpp
  web/scene.cpp)
arena_embed(arena_mms web/viewer.js arena::games::mms::embedded_viewer)
target_link_libraries(arena_mms PUBLIC arena_micromouse)
