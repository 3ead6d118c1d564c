# Adds the front end to bachet_library: the lexer, the parser, and the standard library.
include("${CMAKE_CURRENT_LIST_DIR}/Embed.cmake")

find_program(RE2C re2c REQUIRED)
find_program(LEMON lemon REQUIRED)

set(grammar "${CMAKE_CURRENT_LIST_DIR}")
set(generated "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")

add_custom_command(
  OUTPUT "${generated}/lexer.c"
  COMMAND "${RE2C}" -W --utf8 --input-encoding utf8 --no-generation-date
          -o "${generated}/lexer.c" "${grammar}/lexer.re"
  DEPENDS "${grammar}/lexer.re"
  VERBATIM)

# Lemon fails on a conflict. It leaves an unchanged header alone, which would make the rule run every time.
add_custom_command(
  OUTPUT "${generated}/parser.c" "${generated}/parser.h"
  COMMAND "${LEMON}" -q "-d${generated}" "${grammar}/parser.y"
  COMMAND "${CMAKE_COMMAND}" -E touch "${generated}/parser.h"
  DEPENDS "${grammar}/parser.y"
  VERBATIM)

# Lemon's template is not ours to mend.
set_source_files_properties(
  "${generated}/parser.c"
  PROPERTIES COMPILE_OPTIONS "-Wno-conversion;-Wno-missing-prototypes;-Wno-unused-parameter;-Wno-unused-variable")

file(GLOB grammar_sources CONFIGURE_DEPENDS "${grammar}/*.c")
target_sources(bachet_library PRIVATE ${grammar_sources} "${generated}/lexer.c" "${generated}/parser.c"
                                      "${generated}/parser.h")
target_include_directories(bachet_library PRIVATE "${PROJECT_SOURCE_DIR}" "${generated}")
bachet_embed(bachet_library standard_library "${PROJECT_SOURCE_DIR}/stdlib")
