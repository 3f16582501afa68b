#include "tests/fuzz/targets.hpp"

#include <stdexcept>

#include "app/web/server/access.hpp"
#include "app/web/server/uploads.hpp"
#include "engine/graph/preset.hpp"
#include "interop/share/packing.hpp"
#include "media/codecs/codecs.hpp"
#include "media/codecs/png_chunks.hpp"
#include "media/image_file.hpp"
#include "media/metadata/exif.hpp"
#include "tests/support/examples.hpp"
#include "tests/support/files.hpp"
#include "tests/support/frames.hpp"
#include "tests/support/jpegs.hpp"

namespace tt::test {
namespace {

using namespace std::string_literals;

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

/// Reads the last part too, which lies furthest into the file.
void decode(std::string_view bytes, ReadOptions options) {
  const Picture first = decode_picture(bytes, options);
  options.index = first.parts.count - 1;
  require(!first.parts.name(options.index).empty(), "a part has no name");
  require(decode_picture(bytes, options).frame.desc.stored_like(first.frame.desc), "parts differ in size");
}

void decode_as(std::string_view format, std::string_view bytes, const ReadOptions& options = {}) {
  if (format_of(bytes) != format) throw Error("it is not {}", format);
  decode(bytes, options);
}

void fuzz_npy(std::string_view input) {
  decode_as(".npy", input);
  for (const Axes axes : {Axes::hwc, Axes::chw, Axes::nhw}) decode(input, {.axes = axes});
}

/// Its parts may differ in size.
void decode_ends(std::string_view format, std::string_view input) {
  if (format_of(input) != format) throw Error("it is not {}", format);
  const PictureFile file(input, {});
  const auto admit = [](long long bytes) {
    if (bytes > 1 << 26) throw Error("it is too large to be worth the time");
  };
  for (const long long part : {0LL, file.header().parts.count - 1})
    require(file.read(part, {admit}).frame.desc.width > 0, "a part is empty");
}

void fuzz_dds(std::string_view input) { decode_ends("DDS", input); }
void fuzz_npz(std::string_view input) { decode_ends(".npz", input); }
void fuzz_safetensors(std::string_view input) { decode_ends(".safetensors", input); }

/// Our own walks through a TIFF's directories and a PNG's chunks.
void fuzz_tags(std::string_view input) {
  const auto file = ByteSource::over(input);
  const ReadOptions options;
  Reading reading{*file, options};
  exif::read_tiff(reading);
  std::vector<std::string> warnings;
  reading.picture.metadata.xmp.clear();
  exif::block_of(for_saving(reading.picture.metadata, MetadataPolicy::all, warnings));
  for (const PngChunk& chunk : PngChunk::list(*file, "IEND"))
    require(chunk.offset + chunk.size <= file->size(), "a chunk lies outside its file");
  if (reading.picture.metadata.tags.empty()) throw Error("it has no tags");
}

void fuzz_pnm(std::string_view input) { decode_as(format_of(input) == "PFM" ? "PFM" : "PNM", input); }
void fuzz_flo(std::string_view input) { decode_as(".flo", input); }

/// What the scan check lets through to the GPU, libjpeg must read without a warning.
void fuzz_jpeg(std::string_view input) {
  if (format_of(input) != "JPEG" || !is_intact_baseline_jpeg(input)) throw Error("it is not an intact JPEG");
  try {
    decode_picture(input);
  } catch (const Error& error) {
    require(std::string_view(error.what()).find("damaged") == std::string_view::npos, error.what());
  }
}

void fuzz_cube(std::string_view input) {
  const Frame table = decode_cube(input);
  run_on_cpu({"lut:file=t"}, random_frame({2, 2, {Sample::f32, 3}}), {{file_input("t"), table}});
}

/// The layout, a line's end, and the dump.
void fuzz_raw(std::string_view input) {
  const std::size_t end = std::min(input.find('\n'), input.size());
  const ReadOptions options = ReadOptions::parse({{"raw", std::string(input.substr(0, end))}});
  const RawLayout layout = options.raw.value_or(RawLayout{});
  require(RawLayout::parse(layout.text()) == layout, "a layout changed on its way through text");
  decode(input.substr(end), options);
}

void plan(const Preset& preset) {
  const ImageDesc desc{5, 3, {Sample::u8, 3}};
  std::vector<InputDesc> inputs{{std::string(source_name), desc}};
  for (const NamedFrame& input : example_inputs(desc)) inputs.push_back({input.name, input.frame.desc});
  make_graph(preset.stack, inputs, {});
}

/// A `-f` on each line.
void fuzz_stages(std::string_view input) { plan({parse_stack(split(input, "\n"))}); }

/// An expression that is accepted survives its text forms, and runs.
void fuzz_expression(std::string_view input) {
  Stack stack = parse_stack({"expr"});
  stack.stages[0].set("value", std::string(input));
  require(parse_stage(to_text(stack.stages[0])).values.size() == stack.stages[0].values.size(),
          "an expression changed on its way through text");
  const Frame source = random_frame({3, 2, {Sample::u8, 4}, Alpha::straight});
  Processor(make_cpu_backend()).process(stack, inputs_of(source, example_inputs(source.desc)));
}

void fuzz_preset(std::string_view input) {
  const Preset preset = preset_from_json(input, "/");
  for (const auto& entry : preset.inputs) ReadOptions::parse(entry.second.options);
  const Preset again = preset_from_json(to_json(preset, "/"), "/");
  require(again.stack.stages.size() == preset.stack.stages.size(), "a preset changed on its way through JSON");
  plan(preset);
}

/// The corners of a picture's last part must lie in its bytes, and so must those of what a sender would make of it.
void check_bounds(const share::Layout& layout, long long first, long long bytes) {
  static unsigned char origin = 0;
  const auto* const array = std::get_if<ArrayLayout>(&layout);
  const auto* const raw = std::get_if<RawLayout>(&layout);
  const Frame frame = array != nullptr ? array->frame(&origin, 0) : raw->frame(&origin);
  first += array != nullptr ? array->pictures().offset(array->pictures().count() - 1) : raw->offset;
  for (int i = 0; i < 4 * (frame.yuv ? 1 : frame.desc.format.channels); ++i) {
    const Plane& plane = frame.planes.at(i / 4);
    const long long at = first + (plane.first - &origin) + i % 2 * (frame.desc.width - 1) * plane.x_stride +
                         i / 2 % 2 * (frame.desc.height - 1) * plane.y_stride;
    require(at >= 0 && at + size_of(frame.as_planes().number) <= bytes, "a pixel lies outside its buffer");
  }
}

void fuzz_message(std::string_view input) {
  const share::Message message = share::parse_message(input);
  const auto* const picture = std::get_if<share::PictureMessage>(&message);
  require(share::to_bytes(share::parse_message(share::to_bytes(message))) == share::to_bytes(message),
          "a message changed on its way through bytes");
  if (picture == nullptr || share::extent_of(picture->layout).high == 0) return;
  check_bounds(picture->layout, picture->first, picture->bytes);
  const share::Packing packing = share::packing_of(picture->layout);
  check_bounds(packing.layout, packing.first, packing.bytes());
}

/// What the served viewer reads from a browser: its messages, and the names in its headers and uploads.
void fuzz_page(std::string_view input) {
  const std::string name = web::safe_file_name(input);
  require(!name.empty() && name[0] != '.' && name.find_first_of("/%\0"s) == std::string::npos, "a file name is unsafe");
  const bool refused = web::reason_to_refuse({}, "localhost:1", std::string(input)).has_value();
  require(refused || input.ends_with(":1"), "a foreign origin got in");
  const web::PageMessage message = web::parse_page_message(input);
  if (const auto* const view = std::get_if<web::PageView>(&message))
    require(view->size.width > 0 && view->size.height <= web::max_window_side, "a view is out of range");
}

std::string case_bytes(const char* name) { return read_file(Path(TEXELTAP_SOURCE_DIR) / "tests/cases" / name); }

std::vector<std::string> dds_seeds() {
  std::vector<std::string> seeds;
  for (const char format : {71, 77, 84, 95, 96, 98, 61}) seeds.emplace_back(case_bytes("bc7.dds"))[128] = format;
  return seeds;
}

std::vector<std::string> jpeg_seeds() {
  std::vector<std::string> seeds;
  seeds.reserve(ordinary_jpeg_forms.size());
  for (const JpegForm& form : ordinary_jpeg_forms)
    seeds.push_back(jpeg_file(random_frame({17, 9, {Sample::u8, 3}}), form));
  return seeds;
}

std::vector<std::string> message_seeds() {
  const ArrayLayout slice{Number::i32, {{2, 9000}, {5, -400}, {7, 8}, {2, 0}}};
  return {share::to_bytes(share::Hello{}),
          share::to_bytes(share::Release{{"a"}}),
          share::to_bytes(share::Control{"c", share::Control::Kind::choice, 0, 1, 0, {"x", "y"}}),
          share::to_bytes(share::PictureMessage{"b",
                                                ArrayLayout{Number::f32, {{1, 16}, {4, 4}}},
                                                0,
                                                16,
                                                1,
                                                16,
                                                false,
                                                {},
                                                {Role::boxes, "a", 3, 0, {}, {"car"}}}),
          share::to_bytes(share::PictureMessage{"a", RawLayout::parse("3x3:nv12:8"), 0, 64, 1, 64}),
          share::to_bytes(share::PictureMessage{"a", slice, 1600, 20000, 1, 20000, true})};
}

std::vector<std::string> preset_seeds() {
  std::vector<std::string> seeds{
      R"({"version": 1, "inputs": {"w": {"source": "a", "raw": "2x2:nv12", "index": 1}}, /* */ "stages": []})",
      R"({"version": 1, "inputs": {"w": ")" + std::string(300, 'x') + R"(/too long"}})"};
  for (const std::string& stage : all_examples())
    seeds.push_back(to_json({parse_stack({stage}), {{"w", "w.npy"}}}, "/"));
  return seeds;
}

}  // namespace

std::vector<FuzzTarget> fuzz_targets() {
  const std::string data(200, '\1');
  const std::string eight_colours = "0 0 0\n1 0 0\n0 1 0\n1 1 0\n0 0 1\n1 0 1\n0 1 1\n1 1 1\n";
  return {
      {"npy",
       fuzz_npy,
       {npy_file("<f4", "(2, 3)", data), npy_file(">i2", "(2, 5, 2, 3)", data, true),
        npy_file("|b1", "(5, 6, 6)", data), npy_file("<c8", "(2, 2, 3)", data)}},
      {"pnm",
       fuzz_pnm,
       {"P1 2 1 01", "P2\n# c\n2 1 9 3 4", "P3 1 1 300 1 2 3", "P4 9 2\n" + data, "P5 2 2 999\n" + data,
        "P6 2 2 255\r\n" + data, "PF 2 2 -1.0\n" + data, "Pf 2 2 1\n" + data}},
      {"dds", fuzz_dds, dds_seeds()},
      {"npz", fuzz_npz, {case_bytes("ramp.npz")}},
      {"safetensors",
       fuzz_safetensors,
       {"\x40\0\0\0\0\0\0\0"s +
        fmt::format("{:64}", R"({"x":{"dtype":"BF16","shape":[2,3,4],"data_offsets":[0,48]}})") + data}},
      {"tags", fuzz_tags, {case_bytes("camera.dng").substr(0, 1664), case_bytes("exif.jpg").substr(30, 300)}},
      {"jpeg", fuzz_jpeg, jpeg_seeds()},
      {"flo", fuzz_flo, {"PIEH\2\0\0\0\3\0\0\0"s + data}},
      {"cube",
       fuzz_cube,
       {"TITLE \"a\"\r\nLUT_3D_SIZE 2\nDOMAIN_MIN 0 0 0\nDOMAIN_MAX 1 2 3 # c\n" + eight_colours,
        "LUT_1D_SIZE 2\nLUT_1D_INPUT_RANGE 0 2\nLUT_3D_SIZE 2\nLUT_3D_INPUT_RANGE 0 1\n0 0 0\n1 1 1\n" +
            eight_colours}},
      {"raw",
       fuzz_raw,
       {"3x2:bgr8:12:1\n" + data, "3x3:nv12.u\n" + data, "3x3:i420:5\n" + data, "3x2:yuyv\n" + data,
        "3x3:p010\n" + data, "2x2:rgba16f-planar:5:3\n" + data, "2x2:gray32f\n" + data, "5x2:rggb10p:12\n" + data,
        "3x2:gbrg12\n" + data}},
      {"stages", fuzz_stages, all_examples()},
      {"expr",
       fuzz_expression,
       {"r - g", "abs(c - w) > 0.1 ? -x ^ 2 : !k && y % 3", "rgb(mix(b, w.r, .5), luma(source), clamp(a, 1e-3, pi))",
        "((((((((((((((((((((((c))))))))))))))))))))))"}},
      {"preset", fuzz_preset, preset_seeds()},
      {"message", fuzz_message, message_seeds()},
      {"page",
       fuzz_page,
       {R"({"type":"hello","token":"0a","ticket":""})",
        R"({"type":"view","width":9,"height":7,"scale":1.5,"visible":true})",
        R"({"type":"pointer","x":1.5,"y":-2,"buttons":1,"modifiers":3,"time":1e3})", R"({"type":"wheel","y":-1})",
        R"({"type":"key","key":65,"text":"\u00e4","repeat":false})",
        R"({"type":"upload","name":"../a.png","size":4})"}},
  };
}

}  // namespace tt::test
