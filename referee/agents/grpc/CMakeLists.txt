find_package(gRPC 1.51 CONFIG REQUIRED)
# Not gRPC's own target for it, which a cross-build could not run.
find_program(GRPC_CPP_PLUGIN grpc_cpp_plugin REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
set(stubs ${generated}/arena/v1/agent_service.grpc.pb)
set(service ${PROJECT_SOURCE_DIR}/proto/arena/v1/agent_service.proto)
file(MAKE_DIRECTORY ${generated})
add_custom_command(OUTPUT ${stubs}.cc ${stubs}.h DEPENDS ${service}
                   COMMAND protobuf::protoc -I ${PROJECT_SOURCE_DIR}/proto --grpc_out ${generated}
                           --plugin=protoc-gen-grpc=${GRPC_CPP_PLUGIN} ${service})

add_library(arena_service STATIC ${stubs}.cc)
target_include_directories(arena_service PUBLIC ${generated})
target_compile_options(arena_service PRIVATE -w)
target_link_libraries(arena_service PUBLIC arena_proto gRPC::grpc++)
arena_compile_quickly(arena_service)

arena_add_module(grpc agent_server.cpp connection.cpp endpoint.cpp outage.cpp remote_agent.cpp)
target_link_libraries(referee_grpc PRIVATE arena_service referee_system PkgConfig::sodium)
# In a unity build GCC takes each source for a header, whose classes should not hold file-local types.
target_compile_options(referee_grpc PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
