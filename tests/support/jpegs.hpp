// JPEGs in the forms that cameras and other programs write, made by libjpeg.
#pragma once

#include <cstdio>  // jpeglib.h needs FILE.
// clang-format off
#include <jpeglib.h>
// clang-format on

#include <array>
#include <cstdlib>
#include <string>

#include "core/handle.hpp"
#include "tests/support/frames.hpp"

namespace tt::test {

struct JpegForm {
  int across = 1;  ///< Luma samples for each chroma sample.
  int down = 1;
  int quality = 90;
  unsigned restart_interval = 0;
  bool own_tables = false;  ///< Huffman tables made for this picture, instead of the standard's.
  bool progressive = false;
  bool arithmetic = false;
  bool rgb = false;
};

/// One of each kind that the GPU decodes.
inline constexpr std::array<JpegForm, 6> ordinary_jpeg_forms{{{},
                                                              {.quality = 100, .own_tables = true},
                                                              {.across = 2},
                                                              {.across = 2, .quality = 30, .restart_interval = 1},
                                                              {.across = 2, .down = 2, .own_tables = true},
                                                              {.across = 2, .down = 2, .restart_interval = 7}}};

inline Frame noise_of(int width, int height, int channels = 3) {
  return random_frame(ImageDesc{width, height}.with_channels(channels));
}

/// `frame` is `u8`, with one or three channels.
inline std::string jpeg_file(const Frame& frame, const JpegForm& form = {}) {
  jpeg_error_mgr errors{};
  jpeg_compress_struct jpeg{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  jpeg.image_width = frame.desc.width;
  jpeg.image_height = frame.desc.height;
  jpeg.input_components = frame.desc.format.stored_channels();
  jpeg.in_color_space = frame.desc.gray() ? JCS_GRAYSCALE : JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  if (form.rgb) jpeg_set_colorspace(&jpeg, JCS_RGB);
  jpeg_set_quality(&jpeg, form.quality, TRUE);
  jpeg.comp_info[0].h_samp_factor = frame.desc.gray() ? 1 : form.across;
  jpeg.comp_info[0].v_samp_factor = frame.desc.gray() ? 1 : form.down;
  jpeg.restart_interval = form.restart_interval;
  jpeg.optimize_coding = static_cast<boolean>(form.own_tables);
  jpeg.arith_code = static_cast<boolean>(form.arithmetic);
  if (form.progressive) jpeg_simple_progression(&jpeg);
  Handle<unsigned char*, free> data;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, data.out(), &size);
  jpeg_start_compress(&jpeg, TRUE);
  for (int y = 0; y < frame.desc.height; ++y) {
    auto* row = frame.view().row<JSAMPLE>(y);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  return {data.get(), data.get() + size};
}

}  // namespace tt::test
