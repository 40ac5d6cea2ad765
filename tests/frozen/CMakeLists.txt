arena_add_scripts(QUICK course cup generators interfaces)
