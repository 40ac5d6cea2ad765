# arena_add_module(NAME SOURCE...) makes the library referee_NAME. None of them may link a game.
function(arena_add_module name)
  add_library(referee_${name} STATIC ${ARGN})
  target_link_libraries(referee_${name} PUBLIC arena_core Threads::Threads)
endfunction()

arena_add_subfolders()
