texeltap_module(media
  SOURCES image_file.cpp jpeg.cpp npy.cpp pattern.cpp png.cpp source.cpp
  USES tt_core JPEG::JPEG PNG::PNG PkgConfig::exif)
