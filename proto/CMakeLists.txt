set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
file(MAKE_DIRECTORY ${generated})
file(GLOB_RECURSE protos CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.proto)

set(sources)
foreach(proto IN LISTS protos)
  string(REGEX REPLACE "\\.proto$" "" stem ${proto})
  add_custom_command(OUTPUT ${generated}/${stem}.pb.cc ${generated}/${stem}.pb.h DEPENDS ${proto}
                     COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --cpp_out ${generated} ${proto})
  list(APPEND sources ${generated}/${stem}.pb.cc)
endforeach()

add_library(arena_proto STATIC ${sources})
target_include_directories(arena_proto PUBLIC ${generated})
target_compile_options(arena_proto PRIVATE -w)
# Generated files all use the same local names.
set_target_properties(arena_proto PROPERTIES UNITY_BUILD OFF)
target_link_libraries(arena_proto PUBLIC protobuf::libprotobuf)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME sdk)
arena_ship(arena ${ARENA_DATA_DIR}/proto)
