arena_add_scripts(QUICK layers)
