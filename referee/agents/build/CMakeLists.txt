pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

arena_add_module(build cache.cpp compile.cpp compiler.cpp cxx_runtime.cpp diagnostics.cpp opening_headers.cpp precompiled.cpp
                 sanitizers.cpp software.cpp sources.cpp submission.cpp toolchain.cpp)
target_link_libraries(referee_build PUBLIC referee_sandbox PRIVATE arena_sdk PkgConfig::xxhash)
arena_compile_quickly(referee_build)
