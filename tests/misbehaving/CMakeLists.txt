# Each misbehaviour becomes the plugin NAME.so and the program NAME, in test-bin/misbehaving. The files of sources/ are
# left for the referee to compile.
set(folder ${PROJECT_BINARY_DIR}/test-bin/misbehaving)
add_compile_options(-O0 -fno-sanitize=all)
add_link_options(-fno-sanitize=all)
add_compile_definitions(_GNU_SOURCE)
link_libraries(Threads::Threads)

add_library(misbehaving_as_plugin OBJECT as_plugin.c)
target_link_libraries(misbehaving_as_plugin PRIVATE arena_sdk)
add_library(misbehaving_as_program OBJECT as_program.c)

add_custom_target(misbehaving_agents)
file(GLOB sources CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER sources EXCLUDE REGEX "/as_[a-z]+\\.c$")
foreach(source IN LISTS sources)
  get_filename_component(name ${source} NAME_WE)
  set(target misbehaving_${name})
  add_library(${target}_plugin MODULE ${source} $<TARGET_OBJECTS:misbehaving_as_plugin>)
  add_executable(${target}_program ${source} $<TARGET_OBJECTS:misbehaving_as_program>)
  set_target_properties(${target}_plugin ${target}_program PROPERTIES OUTPUT_NAME ${name} PREFIX ""
                        LIBRARY_OUTPUT_DIRECTORY ${folder} RUNTIME_OUTPUT_DIRECTORY ${folder})
  add_dependencies(misbehaving_agents ${target}_plugin ${target}_program)
endforeach()
