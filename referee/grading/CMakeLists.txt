find_package(yaml-cpp REQUIRED)

arena_add_module(grading
  assignment.cpp canvas_download.cpp coursework.cpp download.cpp feedback.cpp gradebook.cpp grades.cpp
  gradescope_download.cpp json_formats.cpp junit.cpp lateness.cpp layouts.cpp moodle_download.cpp
  page.cpp publish.cpp results.cpp rule.cpp rule_file.cpp students.cpp summary.cpp)
target_link_libraries(referee_grading
  PUBLIC referee_entry referee_sheets referee_standings referee_tournament
  PRIVATE referee_agents referee_build referee_cluster referee_sandbox nlohmann_json::nlohmann_json yaml-cpp)
# Grading waits on compilers and agents, never on this code, which builds twice as fast unoptimised.
target_compile_options(referee_grading PRIVATE -O0)
