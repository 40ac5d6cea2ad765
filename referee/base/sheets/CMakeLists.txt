find_library(CCTZ_LIBRARY cctz REQUIRED)

arena_add_module(sheets moment.cpp names.cpp roster.cpp sheet.cpp)
target_link_libraries(referee_sheets PUBLIC referee_system PRIVATE PkgConfig::utf8proc ${CCTZ_LIBRARY})
arena_compile_quickly(referee_sheets)
