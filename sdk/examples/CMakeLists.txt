file(GLOB examples CONFIGURE_DEPENDS *.c *.cpp *.js *.py)
install(FILES ${examples} DESTINATION ${ARENA_DATA_DIR}/examples)
