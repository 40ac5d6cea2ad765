arena_add_test(sheets sheets_test.cpp LINK referee_sheets)
