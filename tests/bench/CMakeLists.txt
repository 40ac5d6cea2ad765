arena_add_subfolders()
