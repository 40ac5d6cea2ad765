arena_add_module(java java_agent.cpp java_build.cpp java_files.cpp java_sdk.cpp jdk.cpp jvm_options.cpp)
target_link_libraries(referee_java PUBLIC referee_hosted referee_build referee_sandbox referee_system)
arena_compile_quickly(referee_java)
