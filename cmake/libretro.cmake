# The libretro core and its .info file.
find_path(LIBRETRO libretro.h PATH_SUFFIXES libretro-common REQUIRED)
file(GLOB LIBRETRO_SOURCES CONFIGURE_DEPENDS src/libretro/*.c)
add_library(linkcable_libretro MODULE ${LIBRETRO_SOURCES})
set_target_properties(linkcable_libretro PROPERTIES PREFIX "")
target_include_directories(linkcable_libretro SYSTEM PRIVATE ${LIBRETRO})
target_compile_definitions(linkcable_libretro PRIVATE LINKCABLE_VERSION="${PROJECT_VERSION}")
target_link_libraries(linkcable_libretro PRIVATE engine)
# libmgba keeps a pointer to our logger, and outlives the copy of the core that run-ahead loads.
target_link_options(linkcable_libretro PRIVATE LINKER:-z,nodelete LINKER:--as-needed
                    LINKER:--version-script=${PROJECT_SOURCE_DIR}/src/libretro/exports.map)
configure_file(src/libretro/linkcable_libretro.info.in linkcable_libretro.info @ONLY)
