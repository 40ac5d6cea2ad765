find_package(ZLIB REQUIRED)

arena_add_module(report episode_grid.cpp packing.cpp page.cpp replay_choice.cpp replays.cpp report.cpp)
target_link_libraries(referee_report PUBLIC referee_standings PRIVATE ZLIB::ZLIB PkgConfig::sodium)

arena_embed(referee_report web/report/page.html arena::referee::report_template)
arena_embed(referee_report web/report/report.css arena::referee::report_style)
arena_embed(referee_report web/report/main.js arena::referee::report_script)
