arena_add_scripts(QUICK damage)
