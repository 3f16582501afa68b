file(GLOB media_files CONFIGURE_DEPENDS *.cpp capture/*.cpp codecs/*.cpp codecs/*/*.cpp metadata/*.cpp sources/*.cpp)
texeltap_module(media
  SOURCES ${media_files}
  USES tt_core JPEG::JPEG PNG::PNG PkgConfig::codecs PkgConfig::xcb ${CMAKE_DL_LIBS})
target_link_libraries(tt_media PRIVATE late_libraries nlohmann_json::nlohmann_json)
if(TEXELTAP_CUDA AND TEXELTAP_NVJPEG_INCLUDE)
  target_sources(tt_media PRIVATE nvjpeg/coder.cpp nvjpeg/decoder.cpp nvjpeg/encoder.cpp)
  target_include_directories(tt_media SYSTEM PRIVATE ${TEXELTAP_NVJPEG_INCLUDE})
else()
  target_sources(tt_media PRIVATE nvjpeg/absent.cpp)
endif()

# It has its own copy of core.
add_library(texeltap-video MODULE video/converter.cpp video/decoder.cpp video/demuxer.cpp video/device.cpp
            video/encoder_choice.cpp video/ffmpeg.cpp video/file.cpp video/hdr_metadata.cpp video/module.cpp
            video/passthrough.cpp video/track.cpp video/writer.cpp video/yuv.cpp)
target_sources(texeltap-video PRIVATE $<IF:$<BOOL:${TEXELTAP_CUDA}>,video/nvdec.cpp,video/nvdec_absent.cpp>)
target_link_libraries(texeltap-video PRIVATE tt_core PkgConfig::ffmpeg)
target_link_options(texeltap-video PRIVATE LINKER:--exclude-libs,ALL)
# Clamping is vectorised only if comparisons need not trap.
set_source_files_properties(video/yuv.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
set_target_properties(texeltap-video PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(video.cpp PROPERTIES COMPILE_DEFINITIONS
                            "TEXELTAP_VIDEO_MODULE=\"$<TARGET_FILE_NAME:texeltap-video>\";TEXELTAP_LIB_FROM_BIN=\"${lib_from_bin}\"")
add_dependencies(tt_media texeltap-video)
