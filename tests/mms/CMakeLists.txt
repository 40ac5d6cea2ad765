arena_add_test(mms quick agents_test.cpp protocol_test.cpp rules_test.cpp sdk_test.cpp tools_test.cpp LINK arena_mms arena_sdk
               SLOW MmsAgents.*)
