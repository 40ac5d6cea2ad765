arena_ship(arena ${ARENA_DATA_DIR}/python)

# With this beside it, an installed tree's copy can be given to pip.
configure_file(pyproject.toml ${PROJECT_BINARY_DIR}/${ARENA_DATA_DIR}/python/pyproject.toml COPYONLY)
install(FILES pyproject.toml DESTINATION ${ARENA_DATA_DIR}/python)
