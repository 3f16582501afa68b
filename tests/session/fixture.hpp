// A session that a test drives directly, and a program that sends to it.
#pragma once

#include "interop/headless_context.hpp"
#include "interop/share/sender.hpp"
#include "tests/support/expect.hpp"
#include "tests/support/files.hpp"
#include "tests/support/headless_session.hpp"
#include "tests/support/sandbox.hpp"
#include "tests/support/variable.hpp"

namespace tt::test {

/// An array in C (row-major) order.
struct Tensor {
  template <class T>
  static Tensor of(Number number, const std::vector<long long>& shape, const std::vector<T>& values) {
    Tensor tensor{bytes_of(values), {number, std::vector<ArrayAxis>(shape.size())}};
    long long stride = sizeof(T);
    for (std::size_t axis = shape.size(); axis-- > 0; stride *= shape[axis])
      tensor.layout.axes[axis] = {shape[axis], stride};
    return tensor;
  }

  static Tensor floats(const std::vector<long long>& shape, const std::function<float(int place)>& value);
  static Tensor flat(int width, int height, float value);

  std::string bytes;
  ArrayLayout layout;
};

/// Each test runs on the CPU with arrays in host memory, and with CUDA interop with arrays in device memory.
class SessionTest : public testing::TestWithParam<Mode> {
 protected:
  static constexpr Size window{804, 600};

  void SetUp() override;

  void open(const Document& document);
  void open(const Words& sources, const Words& stages = {});
  void open_demo();
  void close() { host_.reset(); }

  /// Draws frames until the session is idle and `done` returns true. Throws if that never happens.
  void settle(const std::function<bool()>& done = [] { return true; });
  void execute(const Command& command);

  /// Sends a tensor, and returns once it is in the session's inbox. It draws nothing.
  void send(const std::string& name, const Tensor& tensor, const share::Purpose& purpose = {}) {
    send(program, name, tensor, purpose);
  }
  static void send(share::Sender& sender, const std::string& name, const Tensor& tensor,
                   const share::Purpose& purpose = {});

  /// Writes a picture into the folder, and returns its path.
  std::string file(const std::string& name, const Frame& picture) const;

  /// Saves as the window does after its dialog, and returns the path.
  Path save(PathUse::Kind kind, const std::string& name);

  HeadlessHost& host() { return *host_; }
  Session& session() { return host_->session; }
  const Document& document() { return session().document(); }

  // Panes are identified by their index.
  int id_of(std::size_t pane) { return document().panes.at(pane).id; }
  const PaneStatus& status_of(std::size_t pane) { return session().status().pane(id_of(pane)); }
  PaneLayout layout_of(std::size_t pane);
  Words titles();

  /// Returns the value that the pixel probe reads.
  Rgba value_at(std::size_t pane, Pixel pixel);

  /// Returns the screen's colour, as 0xRRGGBB, at a position in the pane's image or grid.
  unsigned colour_at(std::size_t pane, Point place);

  TemporaryFolder folder;

 private:
  ScopedVariable sockets_{"XDG_RUNTIME_DIR", folder.path()};
  ScopedVariable state_{"XDG_STATE_HOME", folder / "state"};
  ScopedVariable settings_{"XDG_CONFIG_HOME", folder / "settings"};
  std::unique_ptr<HeadlessContext> context_;
  std::unique_ptr<HeadlessHost> host_;

 protected:
  share::Sender program{"false"};
};

constexpr unsigned grey(unsigned level) { return level * 0x010101; }

}  // namespace tt::test

#define TT_IN_BOTH_MODES(Name)                                                       \
  INSTANTIATE_TEST_SUITE_P(In, Name, testing::Values(Mode::cpu, Mode::cuda_interop), \
                           [](const auto& instance) { return instance.param == Mode::cpu ? "Cpu" : "Interop"; })
