# What `cmake --install` and `cpack -G DEB` deliver.
include(GNUInstallDirs)
set(editors ${PROJECT_SOURCE_DIR}/grammar/editors)

function(install_data file destination name)
  install(FILES ${file} DESTINATION ${CMAKE_INSTALL_DATADIR}/${destination} RENAME ${name} COMPONENT data)
endfunction()

install(TARGETS bachet COMPONENT program)
install_data(${CMAKE_CURRENT_LIST_DIR}/bachet.1 man/man1 bachet.1)
install_data(${CMAKE_CURRENT_LIST_DIR}/completion.bash bash-completion/completions bachet)
install_data(${editors}/bachet.vim vim/vimfiles/syntax bachet.vim)
install_data(${editors}/ftdetect.vim vim/vimfiles/ftdetect bachet.vim)
install_data(${editors}/bachet.tmLanguage.json bachet bachet.tmLanguage.json)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT data)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions
        RENAME _bachet COMPONENT program)

# The package's program always uses the system's shared libraries, so it may be handed on without their source,
# and gets their security updates. Debian's zsh also looks in a folder of its own.
add_executable(bachet_packaged)
target_link_libraries(bachet_packaged PRIVATE bachet_cli)
set_target_properties(bachet_packaged PROPERTIES OUTPUT_NAME bachet RUNTIME_OUTPUT_DIRECTORY packaged)
install(TARGETS bachet_packaged COMPONENT packaged EXCLUDE_FROM_ALL)
install(FILES ${CMAKE_CURRENT_LIST_DIR}/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
        RENAME _bachet COMPONENT packaged EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} bachet packaged / ${PROJECT_BINARY_DIR} bachet data /)
set(CPACK_PACKAGE_CONTACT "The Bachet maintainers")
set(CPACK_PACKAGE_DESCRIPTION "Bachet finds the performer's rule for a think-of-a-number trick, and proves it
for every spectator or shows the smallest one who breaks it.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
