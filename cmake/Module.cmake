# What every target of the project is compiled with.
add_library(tt_options INTERFACE)
target_include_directories(tt_options INTERFACE ${PROJECT_SOURCE_DIR})
# No code reads errno after a maths function, and caring for it keeps loops from being vectorised.
set(cxx_options -Wall -Wextra -Wno-missing-field-initializers -fno-math-errno)
set(cuda_options "")
if(TEXELTAP_WERROR)
  list(APPEND cxx_options -Werror)
  list(APPEND cuda_options -Werror=all-warnings)
endif()
target_compile_options(tt_options INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:${cxx_options}>"
                                            "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_options}>")

# texeltap_module(NAME SOURCES ... [WITH_CUDA ...] [WITHOUT_CUDA ...] USES ...) makes the static library tt_NAME.
function(texeltap_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;WITH_CUDA;WITHOUT_CUDA;USES")
  if(TEXELTAP_CUDA)
    add_library(tt_${name} STATIC ${arg_SOURCES} ${arg_WITH_CUDA})
  else()
    add_library(tt_${name} STATIC ${arg_SOURCES} ${arg_WITHOUT_CUDA})
  endif()
  target_link_libraries(tt_${name} PUBLIC tt_options ${arg_USES})
endfunction()
