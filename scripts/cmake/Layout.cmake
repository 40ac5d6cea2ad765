# The build folder has the same shape as an installed tree, so the program finds its parts relative to itself in both.
set(ARENA_HELPER_DIR lib/arena)
set(ARENA_AGENT_DIR lib/arena/agents)
set(ARENA_DATA_DIR share/arena)

if(POLICY CMP0177)
  cmake_policy(SET CMP0177 NEW)
endif()

# The program and all that it needs at run time.
add_custom_target(product ALL)

# Builds an executable or a plugin into `destination` and installs it there.
function(arena_place target destination)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination}
                                             LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${destination})
  install(TARGETS ${target} RUNTIME DESTINATION ${destination} LIBRARY DESTINATION ${destination})
  add_dependencies(product ${target})
endfunction()

# Copies a source folder into `destination` of the build folder and of an installed tree.
function(arena_ship folder destination)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${folder}/*)
  list(FILTER files EXCLUDE REGEX "__pycache__|\\.mypy_cache|\\.egg-info")
  set(copies)
  foreach(file IN LISTS files)
    set(copy ${PROJECT_BINARY_DIR}/${destination}/${file})
    add_custom_command(OUTPUT ${copy} DEPENDS ${file}
                       COMMAND ${CMAKE_COMMAND} -E copy ${CMAKE_CURRENT_SOURCE_DIR}/${file} ${copy})
    list(APPEND copies ${copy})
    get_filename_component(parent ${file} DIRECTORY)
    install(FILES ${file} DESTINATION ${destination}/${parent})
  endforeach()
  string(MAKE_C_IDENTIFIER "ship_${destination}_${folder}" target)
  add_custom_target(${target} DEPENDS ${copies})
  add_dependencies(product ${target})
endfunction()
