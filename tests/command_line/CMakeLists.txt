arena_add_test(command_line quick compare_test.cpp games_test.cpp resume_test.cpp run_test.cpp shard_test.cpp toy_run.cpp
               LINK referee_store nlohmann_json::nlohmann_json
               SLOW ContestMazes.* *.TheStarterBuilds* Resume.TwentyKills* Resume.AFullDisk*)
add_dependencies(test_command_line product toy-arena toy-guesser)
