# The `address`, `thread` and `fuzz` presets.
set(CMAKE_C_FLAGS_SANITIZE "-Og -g1")
set(CMAKE_CXX_FLAGS_SANITIZE "-Og -g1 -D_GLIBCXX_ASSERTIONS")

if(ARENA_SANITIZE)
  # The sanitizers' runtime cannot start in the sandbox, so plugins only trap on undefined behaviour.
  set(confined $<OR:$<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>,$<BOOL:$<TARGET_PROPERTY:ARENA_CONFINED>>>)
  add_compile_options(-fsanitize=undefined -fno-sanitize=vptr -fno-sanitize-recover=all
                      $<IF:${confined},-fsanitize-undefined-trap-on-error,-fsanitize=${ARENA_SANITIZE}>)
  add_link_options("$<$<NOT:${confined}>:-fsanitize=${ARENA_SANITIZE};-fsanitize=undefined>")
endif()
if(ARENA_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# Marks the targets of `folder` and its sub-folders, and the libraries that they link, as code that runs in the sandbox.
function(arena_mark_confined folder)
  get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
  while(NOT "${targets}" STREQUAL "" AND NOT ARENA_FUZZ)
    list(POP_BACK targets target)
    if(TARGET ${target})
      get_target_property(libraries ${target} LINK_LIBRARIES)
      list(APPEND targets ${libraries})
      if(NOT target MATCHES "::")
        set_target_properties(${target} PROPERTIES ARENA_CONFINED ON)
      endif()
    endif()
  endwhile()
  get_directory_property(subfolders DIRECTORY ${folder} SUBDIRECTORIES)
  foreach(subfolder IN LISTS subfolders)
    arena_mark_confined(${subfolder})
  endforeach()
endfunction()
