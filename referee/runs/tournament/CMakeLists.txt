arena_add_module(tournament entrant.cpp instance_files.cpp instance_set.cpp pairings.cpp play_episode.cpp progress_bar.cpp recorder.cpp
                 rounds.cpp scheduler.cpp secret.cpp tournament.cpp)
target_link_libraries(referee_tournament PUBLIC referee_config referee_sandbox referee_store PRIVATE PkgConfig::sodium)
