# The cable library. This folder also builds alone. It keeps to C11, so that it goes into any
# emulator, whatever that is compiled with.
cmake_minimum_required(VERSION 4.4)
project(liblinkcable VERSION 0.2.0 LANGUAGES C)
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

get_filename_component(HEADERS ../../include ABSOLUTE)
file(GLOB SOURCES CONFIGURE_DEPENDS *.c)
add_library(cable_objects OBJECT ${SOURCES})
add_library(cable STATIC $<TARGET_OBJECTS:cable_objects>)
add_library(cable_shared SHARED $<TARGET_OBJECTS:cable_objects>)
foreach(target cable_objects cable cable_shared)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${HEADERS}>
                                              $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME linkcable C_STANDARD 11 C_EXTENSIONS OFF
                                             POSITION_INDEPENDENT_CODE ON)
endforeach()
set_target_properties(cable PROPERTIES EXPORT_NAME static
                                       ARCHIVE_OUTPUT_DIRECTORY ${CMAKE_BINARY_DIR})
# Callers own the structs, so any release before 1.0 may change the binary interface.
set_target_properties(cable_shared PROPERTIES EXPORT_NAME shared VERSION ${PROJECT_VERSION}
                      SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

# Only what the public headers declare is exported.
if(CMAKE_SYSTEM_NAME STREQUAL Linux OR MINGW)
  file(GLOB public_headers ${HEADERS}/linkcable/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_headers})
  set(exports)
  foreach(header ${public_headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\n[a-z_0-9]+ lc_[a-z_]+\\(" declarations "${text}")
    list(TRANSFORM declarations REPLACE ".* (.*)\\(" "\\1")
    list(APPEND exports ${declarations})
  endforeach()
  file(CONFIGURE OUTPUT exports.map CONTENT "{ global: ${exports}; local: *; };\n")
  target_link_options(cable_shared PRIVATE LINKER:--version-script=${PROJECT_BINARY_DIR}/exports.map)
endif()

set(PACKAGE_FILES ${CMAKE_INSTALL_LIBDIR}/cmake/linkcable)
install(TARGETS cable cable_shared EXPORT linkcable)
install(DIRECTORY ${HEADERS}/linkcable TYPE INCLUDE)
install(EXPORT linkcable NAMESPACE linkcable:: FILE linkcable-config.cmake DESTINATION ${PACKAGE_FILES})
write_basic_package_version_file(linkcable-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/linkcable-config-version.cmake DESTINATION ${PACKAGE_FILES})

# Its paths lead from the file itself, so the tree can be staged or moved.
file(RELATIVE_PATH UP_TO_PREFIX /${CMAKE_INSTALL_LIBDIR}/pkgconfig /)
configure_file(linkcable.pc.in linkcable.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/linkcable.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
