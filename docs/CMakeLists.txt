# A handout for students holds the rules of its games.
arena_ship(games ${ARENA_DATA_DIR})
