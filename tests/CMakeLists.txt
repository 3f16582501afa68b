find_package(GTest REQUIRED)
include(GoogleTest)

function(texeltap_tests name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE tt_frames GTest::gmock GTest::gtest_main)
  # Test bodies are long and run once, so optimising them only slows the build.
  target_compile_options(${name} PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

if(TEXELTAP_CUDA)
  texeltap_tests(texeltap-gpu-tests gpu/interop_test.cpp gpu/modes_test.cpp gpu/routes.cu gpu/steady_frame_test.cpp)
  foreach(function cudaGraphicsMapResources cudaGraphicsUnmapResources cudaMalloc cudaEventCreateWithFlags
          cudaCreateSurfaceObject cudaCreateTextureObject cudaGraphicsGLRegisterBuffer cudaGraphicsGLRegisterImage
          cudaStreamSynchronize cudaEventSynchronize _Znwm)
    target_link_options(texeltap-gpu-tests PRIVATE LINKER:--wrap=${function})
  endforeach()
endif()
