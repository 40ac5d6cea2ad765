pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)

arena_add_module(sheets names.cpp roster.cpp sheet.cpp)
target_link_libraries(referee_sheets PUBLIC referee_system PRIVATE PkgConfig::utf8proc)
arena_compile_quickly(referee_sheets)
