# Every module, for the command line to link.
add_library(referee_modules INTERFACE)

# arena_add_module(NAME SOURCE...) makes the library referee_NAME. None of them may link a game.
function(arena_add_module name)
  add_library(referee_${name} STATIC ${ARGN})
  target_link_libraries(referee_${name} PUBLIC arena_core Threads::Threads)
  target_link_libraries(referee_modules INTERFACE referee_${name})
endfunction()

arena_add_subfolders()
