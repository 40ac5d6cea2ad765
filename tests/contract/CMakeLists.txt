arena_add_test(contract quick contract_test.cpp hidden_state_test.cpp
               LINK arena_games toy_game referee_entry referee_tournament nlohmann_json::nlohmann_json)
add_dependencies(test_contract product toy-guesser)
