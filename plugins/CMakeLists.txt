# arena_add_bundled_agent(GAME NAME SOURCE...) makes the target agent-GAME-NAME, built as a student's plugin would be.
function(arena_add_bundled_agent game name)
  set(target agent-${game}-${name})
  add_library(${target} MODULE ${ARGN})
  target_link_libraries(${target} PRIVATE arena_sdk)
  set_target_properties(${target} PROPERTIES PREFIX "" OUTPUT_NAME ${name})
  arena_place(${target} ${ARENA_AGENT_DIR}/${game})
endfunction()

arena_add_subfolders()
