# An ordinary program, not a plugin: the same source runs in the mms simulator.
add_executable(agent-mms-flood-fill flood_fill.cpp)
set_target_properties(agent-mms-flood-fill PROPERTIES OUTPUT_NAME flood-fill)
arena_place(agent-mms-flood-fill ${ARENA_AGENT_DIR}/mms)
