cmake_minimum_required(VERSION 3.18)
project(bachet VERSION 0.1.0 DESCRIPTION "A language for number tricks" LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(BUILD_TESTING "Build the tests, which need cmocka" ON)
option(BACHET_STATIC "Link bachet statically where the system allows it, so that it starts faster" ON)
set(BACHET_SANITIZER "" CACHE STRING "address (with undefined behaviour and leaks), thread, or empty")

add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
                    -Wwrite-strings -Wformat=2 -Wvla -ffunction-sections -fdata-sections)
add_link_options($<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip,LINKER:--gc-sections>)

if(BACHET_SANITIZER STREQUAL "address")
  add_compile_definitions(BACHET_ADDRESS_SANITIZER)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
elseif(BACHET_SANITIZER STREQUAL "thread")
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
elseif(BACHET_SANITIZER)
  message(FATAL_ERROR "BACHET_SANITIZER is address or thread, not ${BACHET_SANITIZER}")
endif()

# Everything but the command line.
find_package(Threads REQUIRED)
file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS interp/*.c)
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS interp/cli/*.c)
list(REMOVE_ITEM library_sources ${cli_sources})
add_library(bachet_library STATIC ${library_sources})
target_include_directories(bachet_library PUBLIC interp)
target_link_libraries(bachet_library PUBLIC isl gmp utf8proc jansson m Threads::Threads)
include(grammar/FrontEnd.cmake)

include(interp/cli/Program.cmake)
include(examples/Catalogue.cmake)
include(interp/cli/package/Package.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
