include(CMakePackageConfigHelpers)

write_basic_package_version_file(ArenaConfigVersion.cmake COMPATIBILITY AnyNewerVersion ARCH_INDEPENDENT)
configure_file(arena.pc.in arena.pc @ONLY)

install(FILES ArenaConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/ArenaConfigVersion.cmake DESTINATION share/cmake/Arena)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/arena.pc DESTINATION share/pkgconfig)
install(FILES README.md DESTINATION . COMPONENT sdk_readme EXCLUDE_FROM_ALL)
