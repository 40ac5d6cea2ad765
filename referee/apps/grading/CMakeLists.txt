find_package(yaml-cpp REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp assignment/*.cpp downloads/*.cpp grades/*.cpp output/*.cpp)
arena_add_module(grading ${sources})
target_link_libraries(referee_grading
  PUBLIC referee_entry referee_sheets referee_standings referee_tournament
  PRIVATE referee_hosted referee_build referee_cluster referee_sandbox yaml-cpp)
# Grading waits on compilers and agents, never on this code, which builds twice as fast unoptimised.
target_compile_options(referee_grading PRIVATE -O0)
set_target_properties(referee_grading PROPERTIES UNITY_BUILD_BATCH_SIZE 14)

add_subdirectory(bundle)
