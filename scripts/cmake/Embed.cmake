find_program(ESBUILD esbuild REQUIRED)

# arena_embed(TARGET FILE FUNCTION) defines `std::string_view FUNCTION()`, which gives the text of a web page's source
# file with all that it imports (see Bundle.cmake). FUNCTION is a qualified name, which the caller declares.
function(arena_embed target file function)
  string(MAKE_C_IDENTIFIER ${function} stem)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/${stem}.cpp)
  set(bundler ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Bundle.cmake)
  add_custom_command(
    OUTPUT ${output} DEPENDS ${file} ${bundler} DEPFILE ${output}.d VERBATIM
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DENTRY=${CMAKE_CURRENT_SOURCE_DIR}/${file}
            -DESBUILD=${ESBUILD} -DFUNCTION=${function} -DOUTPUT=${output} -P ${bundler})
  target_sources(${target} PRIVATE ${output})
endfunction()
