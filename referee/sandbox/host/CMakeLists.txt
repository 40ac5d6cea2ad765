# The sandbox's side of the process boundary. It needs the C and C++ runtimes alone: each library would slow every
# fork. Sanitizers cannot run under a plugin's filter.
add_compile_options(-fno-sanitize=all)
add_link_options(-fno-sanitize=all)

add_library(host_warden STATIC broker.cpp confine.cpp file_gate.cpp landlock.cpp scratch_cap.cpp serve.cpp tracer.cpp
            usage.cpp waiting_call.cpp watch.cpp)
target_link_libraries(host_warden PUBLIC host_protocol)

add_executable(arena-host control.cpp main.cpp plugin_host.cpp probe.cpp stack_teller.cpp traps.cpp)
target_compile_definitions(arena-host PRIVATE BOOST_DLL_USE_STD_FS)
# What plugins need is loaded and bound once, before any fork.
target_link_options(arena-host PRIVATE LINKER:--no-as-needed LINKER:-z,now)
target_link_libraries(arena-host PRIVATE host_warden arena_sdk Boost::headers Threads::Threads ${CMAKE_DL_LIBS})
arena_place(arena-host ${ARENA_HELPER_DIR})

add_library(arena-warden MODULE library.cpp)
target_link_libraries(arena-warden PRIVATE host_warden)
# With a C++ runtime of its own, so that its `operator new` serves all of it, and nothing else in the process.
target_link_options(arena-warden PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL LINKER:-Bsymbolic
                    LINKER:-z,now)
arena_place(arena-warden ${ARENA_HELPER_DIR})

# It names no version of the C library, since a program may have an older one than Arena was built with.
add_library(arena-stack MODULE preloaded.cpp stack_teller.cpp)
target_include_directories(arena-stack PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(arena-stack PRIVATE -O2 -fno-exceptions -fno-stack-protector -U_GLIBCXX_ASSERTIONS)
target_link_options(arena-stack PRIVATE -nostdlib)
target_link_libraries(arena-stack PRIVATE gcc_s gcc)
arena_place(arena-stack ${ARENA_HELPER_DIR})
