# What the two sides of the sandbox share. It is linked into the host, so it is held to the host's rules.
add_library(host_protocol STATIC frames.cpp inheritance.cpp messages.cpp orders.cpp)
target_include_directories(host_protocol PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(host_protocol PRIVATE -fno-sanitize=all)
