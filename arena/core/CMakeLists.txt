add_library(arena_core STATIC
  errors.cpp hash.cpp json_text.cpp json_view.cpp keyed_stream.cpp outcome.cpp playthrough.cpp proto_json.cpp
  ranking.cpp registry.cpp settings.cpp source_file.cpp suggest.cpp svg.cpp text.cpp)
target_include_directories(arena_core PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(arena_core PUBLIC arena_proto fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE Iconv::Iconv PkgConfig::sodium PkgConfig::utf8proc)
