arena_add_module(games description.cpp drawings.cpp game_source.cpp loaded_files.cpp menu_console.cpp open_game.cpp
                 outside_game.cpp outside_match.cpp recorded_game.cpp rules.cpp watchdog.cpp)
target_link_libraries(referee_games PUBLIC referee_entry referee_store PRIVATE PkgConfig::sodium)
arena_embed(referee_games web/viewer.js arena::referee::drawings_viewer)
