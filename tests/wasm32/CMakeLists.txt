add_executable(host host.c)
set_target_properties(host PROPERTIES SUFFIX .wasm RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(host PRIVATE bachet_library wasi-emulated-signal)
# With the stack first, running off its end traps instead of overwriting data.
target_link_options(host PRIVATE LINKER:-z,stack-size=1048576 LINKER:--stack-first)
