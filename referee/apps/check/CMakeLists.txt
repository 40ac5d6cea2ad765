arena_add_module(check check.cpp doctor.cpp finding.cpp game_check.cpp junk.cpp sanitizer_report.cpp script.cpp
                 source_line.cpp trial.cpp warnings.cpp)
target_link_libraries(referee_check PUBLIC referee_entrants referee_games referee_tournament)
arena_compile_quickly(referee_check)
