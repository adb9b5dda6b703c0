# `make install` and `make package`. src/cable installs the library.
include(GNUInstallDirs)
set(PACKAGING ${PROJECT_SOURCE_DIR}/packaging)
set(SHARED ${CMAKE_INSTALL_DATADIR}/linkcable)

# The manual page is the program's own help, so the two cannot drift.
add_custom_command(
  OUTPUT linkcable.1
  COMMAND ${PACKAGING}/manual-page $<TARGET_FILE:linkcable> linkcable.1
  DEPENDS linkcable ${PACKAGING}/manual-page
  VERBATIM)
add_custom_target(manual ALL DEPENDS linkcable.1)

install(TARGETS linkcable as900)
install(FILES ${PROJECT_BINARY_DIR}/linkcable.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PACKAGING}/completion.bash RENAME linkcable
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${PACKAGING}/linkcable.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PACKAGING}/linkcable.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

install(TARGETS linkcable_libretro DESTINATION ${CMAKE_INSTALL_LIBDIR}/libretro)
install(FILES ${PROJECT_BINARY_DIR}/linkcable_libretro.info
        DESTINATION ${CMAKE_INSTALL_DATADIR}/libretro/info)

install(DIRECTORY sdk examples deploy DESTINATION ${SHARED} USE_SOURCE_PERMISSIONS)
install(FILES ${PROBE_ROMS} DESTINATION ${SHARED}/probes)
install(FILES ${ROM_DIR}/bios.ngp DESTINATION ${SHARED})
install(DIRECTORY docs TYPE DOC)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "linkcable")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "linked Game Boy, Game Boy Advance and Neo Geo Pocket games")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs two to four consoles on one exact link cable, on one machine or online.
It comes with a test lab, an on-console kit, a libretro core and a C library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The window needs some font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-dejavu-core | fonts-noto-core")
include(CPack)
