arena_add_test(sources quick sources_test.cpp LINK referee_check)
arena_add_scripts(QUICK named_instances)
