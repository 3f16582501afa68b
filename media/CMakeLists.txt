texeltap_module(media
  SOURCES image_file.cpp image_writer.cpp numbered_name.cpp pattern.cpp profile.cpp raw_layout.cpp read_options.cpp
          source.cpp
          codecs/cube.cpp codecs/exif.cpp codecs/exr.cpp codecs/flo.cpp codecs/jpeg.cpp codecs/npy.cpp codecs/png.cpp
          codecs/pnm.cpp codecs/raw.cpp codecs/reading.cpp codecs/samples.cpp codecs/stb.cpp codecs/tiff_file.cpp
          codecs/tiff_read.cpp codecs/tiff_write.cpp codecs/webp.cpp
  USES tt_core JPEG::JPEG PNG::PNG PkgConfig::codecs)
