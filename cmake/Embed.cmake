# texeltap_embed(OUTPUT FILE...) writes a source file that defines core/embedded.hpp's list. The assembler reads the
# files, which is far quicker than compiling their bytes.
function(texeltap_embed output)
  set(blobs "")
  set(entries "")
  foreach(file IN LISTS ARGN)
    file(RELATIVE_PATH path ${PROJECT_SOURCE_DIR} ${file})
    string(MAKE_C_IDENTIFIER "texeltap_${path}" name)
    string(APPEND blobs "asm(R\"(.pushsection .rodata\n${name}: .incbin \"${file}\"\n${name}_end:\n.popsection)\");\n"
           "extern \"C\" [[gnu::visibility(\"hidden\")]] const char ${name}[], ${name}_end[];\n")
    string(APPEND entries "      {\"${path}\", {${name}, ${name}_end}},\n")
  endforeach()
  file(CONFIGURE OUTPUT ${output} CONTENT [[
#include "core/embedded.hpp"

${blobs}
std::span<const tt::EmbeddedFile> tt::embedded_files() {
  static const EmbeddedFile files[]{
${entries}  };
  return files;
}
]])
  # A unity batch does not take over the OBJECT_DEPENDS of its files.
  set_source_files_properties(${output} PROPERTIES OBJECT_DEPENDS "${ARGN}" SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
