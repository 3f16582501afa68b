texeltap_module(media
  SOURCES bytes.cpp fourth_channel.cpp image_file.cpp image_writer.cpp kitti_flow.cpp metadata.cpp numbered_name.cpp pattern.cpp playlist.cpp icc.cpp raw_repair.cpp read_options.cpp
          recorder.cpp prefetcher.cpp screen.cpp sequence.cpp source.cpp video.cpp x11/capture.cpp x11/display.cpp
          codecs/apng.cpp codecs/arrays.cpp codecs/avif.cpp codecs/block_compression.cpp codecs/bptc.cpp
          codecs/camera_raw.cpp codecs/dds.cpp codecs/heif.cpp codecs/jxl.cpp codecs/npz.cpp codecs/safetensors.cpp
          codecs/cube.cpp codecs/encoding_statement.cpp codecs/exif.cpp codecs/exr_file.cpp codecs/exr_read.cpp codecs/exr_write.cpp codecs/flo.cpp codecs/jpeg.cpp codecs/npy.cpp codecs/png.cpp
          codecs/pnm.cpp codecs/raw.cpp codecs/reading.cpp codecs/samples.cpp codecs/stb.cpp codecs/tiff_file.cpp
          codecs/tiff_read.cpp codecs/tiff_write.cpp codecs/webp.cpp codecs/xmp.cpp camera.cpp
  USES tt_core JPEG::JPEG PNG::PNG PkgConfig::codecs PkgConfig::xcb ${CMAKE_DL_LIBS})
target_link_libraries(tt_media PRIVATE late_libraries nlohmann_json::nlohmann_json)
if(TEXELTAP_CUDA AND TEXELTAP_NVJPEG_INCLUDE)
  target_sources(tt_media PRIVATE nvjpeg/encoder.cpp)
  target_include_directories(tt_media SYSTEM PRIVATE ${TEXELTAP_NVJPEG_INCLUDE})
else()
  target_sources(tt_media PRIVATE nvjpeg/absent.cpp)
endif()

# It has its own copy of core.
add_library(texeltap-video MODULE video/converter.cpp video/decoder.cpp video/demuxer.cpp
            video/device.cpp video/ffmpeg.cpp video/file.cpp video/hdr_metadata.cpp video/module.cpp video/passthrough.cpp
            video/track.cpp video/yuv.cpp video/writer.cpp)
target_sources(texeltap-video PRIVATE $<IF:$<BOOL:${TEXELTAP_CUDA}>,video/nvdec.cpp,video/nvdec_absent.cpp>)
target_link_libraries(texeltap-video PRIVATE tt_core PkgConfig::ffmpeg)
target_link_options(texeltap-video PRIVATE LINKER:--exclude-libs,ALL)
# Clamping is vectorised only if comparisons need not trap.
set_source_files_properties(video/yuv.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
set_target_properties(texeltap-video PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(video.cpp PROPERTIES COMPILE_DEFINITIONS
                            "TEXELTAP_VIDEO_MODULE=\"$<TARGET_FILE_NAME:texeltap-video>\";TEXELTAP_LIB_FROM_BIN=\"${lib_from_bin}\"")
add_dependencies(tt_media texeltap-video)
