arena_add_scripts(QUICK paired)
