#include "tests/session/fixture.hpp"

#include <numeric>

#include "tests/support/gpu.hpp"

#if TEXELTAP_CUDA
#include "core/cuda/owners.hpp"
#endif

namespace tt::test {

Tensor Tensor::floats(const std::vector<long long>& shape, const std::function<float(int place)>& value) {
  std::vector<float> values(std::reduce(shape.begin(), shape.end(), 1LL, std::multiplies()));
  for (int place = 0; float& one : values) one = value(place++);
  return of(Number::f32, shape, values);
}

Tensor Tensor::flat(int width, int height, float value) {
  return floats({height, width}, [value](int /*place*/) { return value; });
}

void SessionTest::SetUp() {
  if (GetParam() != Mode::cpu) {
    TT_NEED_CUDA()
  }
  context_ = std::make_unique<HeadlessContext>();
}

void SessionTest::open(const Document& document) {
  close();
  host_ = std::make_unique<HeadlessHost>(document, window, GetParam());
  settle([] { return static_cast<bool>(share::connect_to_viewer(share::meeting_folder())); });
}

void SessionTest::open(const Words& sources, const Words& stages) {
  std::vector<SourceSpec> specs;
  for (const std::string& source : sources) specs.push_back(SourceSpec::parse(source));
  open(Document::of(specs, {parse_stack(stages)}, !stages.empty()));
}

void SessionTest::open_demo() {
  Document demo = Document::of({SourceSpec::parse("sample:")}, {parse_stack({"invert"})});
  demo.demo = true;
  open(demo);
}

void SessionTest::settle(const std::function<bool()>& done) {
  const bool settled = eventually([&] {
    // Frames that are due at once are drawn at once.
    for (int frame = 0; frame < 8; ++frame) {
      host().frame();
      if (const std::optional<double> due = session().next_deadline(); due != 0) return !due && done();
    }
    return false;
  });
  if (!settled) throw Error("the session did not settle. {}{}", host().errors, session().status().error);
}

void SessionTest::execute(const Command& command) {
  session().execute(command);
  settle();
}

void SessionTest::send(share::Sender& sender, const std::string& name, const Tensor& tensor,
                       const share::Purpose& purpose) {
  std::string copy = tensor.bytes;
  share::Pixels pixels{.first = copy.data(), .layout = tensor.layout, .purpose = purpose};
  std::optional<int> device;
#if TEXELTAP_CUDA
  cuda::DeviceMemory memory;
  if (GetParam() != Mode::cpu && !copy.empty()) {
    memory = cuda::allocate_device(copy.size());
    cuda::check(cudaMemcpy(memory.get(), copy.data(), copy.size(), cudaMemcpyHostToDevice), "upload");
    pixels.first = memory.get();
    device = current_device();
  }
#endif
  sender.send(name, pixels, device, nullptr);
  sender.flush(std::chrono::steady_clock::now() + std::chrono::seconds(60));
}

std::string SessionTest::file(const std::string& name, const Frame& picture) const {
  std::filesystem::create_directories((folder / name).parent_path());
  save_image(folder / name, picture);
  return folder / name;
}

Path SessionTest::save(PathUse::Kind kind, const std::string& name) {
  session().execute(request::UsePath{{kind}, folder / name});
  settle([&] { return std::filesystem::exists(folder / name) || !host().errors.empty(); });
  return folder / name;
}

PaneLayout SessionTest::layout_of(std::size_t pane) {
  const std::vector<PaneLayout> all = lay_out(document(), session().status().shapes(), window, 0);
  const auto found = std::ranges::find(all, id_of(pane), &PaneLayout::id);
  if (found == all.end()) throw Error("pane {} cannot be seen", pane);
  return *found;
}

Words SessionTest::titles() {
  Words all;
  for (const Pane& pane : document().panes) all.push_back(document().source_of(pane).title);
  return all;
}

Rgba SessionTest::value_at(std::size_t pane, Pixel pixel) {
  host().viewport.wanted = {{id_of(pane), {pixel, {pixel}}}};
  settle([&] { return status_of(pane).values[0].at(pixel) != nullptr; });
  return *status_of(pane).values[0].at(pixel);
}

unsigned SessionTest::colour_at(std::size_t pane, Point place) {
  const PaneLayout layout = layout_of(pane);
  const Size image = layout.grid ? layout.grid->size() : size_of(required(status_of(pane).shown));
  const Point at = layout.project(image).on_canvas(place.x, place.y);
  const Rgba colour = pixel_at(host().screen(), static_cast<int>(at.x), static_cast<int>(at.y));
  const auto byte = [](float value) { return static_cast<unsigned>(std::lround(255 * value)); };
  return byte(colour.r) << 16U | byte(colour.g) << 8U | byte(colour.b);
}

}  // namespace tt::test
