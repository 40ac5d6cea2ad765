set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME sdk)

add_library(arena_sdk INTERFACE)
target_include_directories(arena_sdk INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/include)

arena_ship(include .)
arena_ship(adapters ${ARENA_DATA_DIR})
arena_ship(new-games ${ARENA_DATA_DIR})
arena_ship(templates ${ARENA_DATA_DIR})
arena_add_subfolders()
