# Writes the FILES as C arrays, to OUTPUT.c and OUTPUT.h.
set(header "#pragma once\n#include \"base/memory.h\"\n")
set(source "#include \"${OUTPUT}.h\"\n")
foreach(path ${FILES})
  get_filename_component(name ${path} NAME)
  string(MAKE_C_IDENTIFIER ${name} name)
  file(READ ${path} hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${hex})
  string(APPEND header "extern const struct bytes ${name};\n")
  string(APPEND source "static const uint8_t ${name}_data[] = {${bytes}};\n"
                       "const struct bytes ${name} = {${name}_data, sizeof ${name}_data};\n")
endforeach()
file(WRITE ${OUTPUT}.h "${header}")
file(WRITE ${OUTPUT}.c "${source}")
