pkg_check_modules(yaml REQUIRED IMPORTED_TARGET yaml-cpp>=0.7)

file(GLOB sources CONFIGURE_DEPENDS *.cpp assignment/*.cpp downloads/*.cpp grades/*.cpp output/*.cpp similarity/*.cpp)
arena_add_module(grading ${sources})
target_link_libraries(referee_grading
  PUBLIC referee_entrants referee_games referee_sheets referee_standings referee_tournament
  PRIVATE referee_hosted referee_build referee_cluster referee_report referee_sandbox PkgConfig::yaml)
# Grading waits on compilers and agents, never on this code, which builds twice as fast unoptimised.
target_compile_options(referee_grading PRIVATE -O0)
# But for these, which go through every action.
set_source_files_properties(similarity/marks.cpp similarity/agreement.cpp PROPERTIES COMPILE_OPTIONS -O2)
set_target_properties(referee_grading PROPERTIES UNITY_BUILD_BATCH_SIZE 14)

arena_embed(referee_grading output/web/page.html arena::referee::grading::page_template)
arena_embed(referee_grading output/web/page.js arena::referee::grading::page_script)
arena_embed(referee_grading output/web/feedback.css arena::referee::grading::feedback_style)
arena_embed(referee_grading output/web/replays.css arena::referee::grading::replays_style)
arena_embed(referee_grading output/web/replays.js arena::referee::grading::replays_script)
arena_embed(referee_grading output/web/summary.css arena::referee::grading::summary_style)
arena_embed(referee_grading output/web/summary.js arena::referee::grading::summary_script)

add_subdirectory(bundle)
