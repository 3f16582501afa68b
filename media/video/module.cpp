#include "media/video/module.hpp"

extern "C" [[gnu::visibility("default")]] const tt::VideoModule texeltap_video_module{
    tt::video::open_file, tt::video::open_device, tt::video::open_writer};
