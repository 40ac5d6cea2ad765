arena_add_test(micromouse_agents quick course.cpp ladder_test.cpp planner_test.cpp strategies_test.cpp
  LINK arena_micromouse micromouse_planner ${CMAKE_DL_LIBS}
  SLOW Ladder.* Mice.SolveTheLargest* Champion.FinishesWhen*)
target_compile_definitions(test_micromouse_agents PRIVATE MICE_DIR="$<TARGET_FILE_DIR:agent-micromouse-champion>")
foreach(mouse wall-follower flood-fill incomplete complete champion)
  add_dependencies(test_micromouse_agents agent-micromouse-${mouse})
endforeach()
