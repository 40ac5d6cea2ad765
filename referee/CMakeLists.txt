# Every module, for the command line to link.
add_library(referee_modules INTERFACE)

# arena_add_module(NAME SOURCE...) makes the library referee_NAME. None of them may link a game.
function(arena_add_module name)
  add_library(referee_${name} STATIC ${ARGN})
  target_link_libraries(referee_${name} PUBLIC arena_core Threads::Threads)
  target_link_libraries(referee_modules INTERFACE referee_${name})
endfunction()

file(GLOB modules CONFIGURE_DEPENDS */*/CMakeLists.txt)
list(TRANSFORM modules REPLACE "/CMakeLists.txt$" "")
foreach(module IN LISTS modules)
  add_subdirectory(${module})
endforeach()
add_subdirectory(cli)
