# find_package(Arena) gives the target Arena::sdk and the function arena_add_agent.
get_filename_component(Arena_INCLUDE_DIR "${CMAKE_CURRENT_LIST_DIR}/../../../include" ABSOLUTE)

if(NOT TARGET Arena::sdk)
  add_library(Arena::sdk INTERFACE IMPORTED)
  set_target_properties(Arena::sdk PROPERTIES INTERFACE_INCLUDE_DIRECTORIES "${Arena_INCLUDE_DIR}")
  get_property(Arena_languages GLOBAL PROPERTY ENABLED_LANGUAGES)
  if(CXX IN_LIST Arena_languages)
    set_target_properties(Arena::sdk PROPERTIES INTERFACE_COMPILE_FEATURES cxx_std_17)
  endif()
endif()

# arena_add_agent(NAME SOURCE...) builds the plugin NAME.so.
function(arena_add_agent name)
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE Arena::sdk)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
endfunction()
