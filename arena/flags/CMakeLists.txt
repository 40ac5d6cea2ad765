arena_add_game(flags console.cpp game.cpp match.cpp messages.cpp replay.cpp tools.cpp web/scene.cpp)
arena_embed(arena_flags web/viewer.js arena::games::flags::embedded_viewer)
target_link_libraries(arena_flags PUBLIC arena_minesweeper)
