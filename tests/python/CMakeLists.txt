arena_add_scripts(QUICK sdk)
