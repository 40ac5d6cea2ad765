# Shipped as source, and compiled on first use, so that building Arena needs no JDK.
arena_ship(src ${ARENA_DATA_DIR}/java)
arena_ship(host ${ARENA_DATA_DIR}/java)
