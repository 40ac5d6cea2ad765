arena_add_test(sheets quick sheets_test.cpp LINK referee_sheets)
