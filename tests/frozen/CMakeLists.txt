arena_add_scripts(QUICK interfaces)
