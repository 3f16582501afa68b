texeltap_module(media
  SOURCES cube.cpp image_file.cpp jpeg.cpp npy.cpp pattern.cpp png.cpp source.cpp
  USES tt_core JPEG::JPEG PNG::PNG PkgConfig::exif)
