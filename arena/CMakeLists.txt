# arena_add_game(ID SOURCE...) makes the library arena_ID and registers the game with the program.
# One of the sources defines `std::unique_ptr<arena::Game> arena::games::ID::make_game()`.
function(arena_add_game id)
  add_library(arena_${id} STATIC ${ARGN})
  target_link_libraries(arena_${id} PUBLIC arena_core)
  set_property(GLOBAL APPEND PROPERTY ARENA_GAMES ${id})
endfunction()

arena_add_subfolders()

get_property(games GLOBAL PROPERTY ARENA_GAMES)
# A file is said to look like the first game that recognises it, and flags only borrows Minesweeper's files.
list(REMOVE_ITEM games flags)
list(APPEND games flags)
foreach(id IN LISTS games)
  string(APPEND declarations "namespace games::${id} { std::unique_ptr<Game> make_game(); }\n")
  string(APPEND registrations "  registry.add(games::${id}::make_game());\n")
endforeach()
configure_file(builtin_games.cpp.in builtin_games.cpp @ONLY)

add_library(arena_games STATIC ${CMAKE_CURRENT_BINARY_DIR}/builtin_games.cpp)
list(TRANSFORM games PREPEND arena_)
target_link_libraries(arena_games PUBLIC arena_core ${games})
