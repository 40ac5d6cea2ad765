arena_add_test(flags quick rules_test.cpp tools_test.cpp LINK arena_flags nlohmann_json::nlohmann_json)
arena_add_test(flags_agents slow agents_test.cpp LINK nlohmann_json::nlohmann_json)
add_dependencies(test_flags_agents product)
