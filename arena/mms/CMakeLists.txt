arena_add_game(mms command_line.cpp episode.cpp game.cpp lattice.cpp rules.cpp stats.cpp text_protocol.cpp)
target_link_libraries(arena_mms PUBLIC arena_micromouse)
