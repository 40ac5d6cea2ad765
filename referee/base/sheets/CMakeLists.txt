find_package(absl REQUIRED)
pkg_check_modules(icu REQUIRED IMPORTED_TARGET icu-i18n>=72 icu-uc)

arena_add_module(sheets ids.cpp moment.cpp names.cpp roster.cpp sheet.cpp worded_date.cpp worksheet.cpp)
target_link_libraries(referee_sheets PUBLIC referee_system PRIVATE PkgConfig::icu PkgConfig::utf8proc absl::time)
arena_compile_quickly(referee_sheets)
