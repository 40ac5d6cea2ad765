arena_add_bundled_agent(flags random random.cpp)

foreach(name greedy champion)
  arena_add_bundled_agent(flags ${name} ${name}.cpp)
  target_link_libraries(agent-flags-${name} PRIVATE minesweeper_strategy)
endforeach()
