// Runs texeltap's filters on the caller's own images. Link texeltap::texeltap. docs/library.md is the manual.
//
// An invalid name, value or layout throws `std::invalid_argument`. Any other failure, such as an unreadable file or
// images that a stage cannot process, throws `std::runtime_error`.
#pragma once

#include <initializer_list>
#include <memory>

#include "texeltap/image.hpp"

namespace texeltap {

/// Describes one parameter of a stage, with enough detail to build a UI control for it.
struct Parameter {
  std::string name;  ///< "STAGE.KEY", as `Stack::set` takes it.
  std::string help;
  std::string text;                  ///< The current value, as text.
  std::vector<std::string> choices;  ///< The allowed values, if the parameter is an enumeration.

  // The parameter is numeric if `low` is less than `high`. These two are a suggested slider range: `Stack::set` may
  // accept values outside it.
  double number = 0;
  double low = 0;
  double high = 0;
  bool whole = false;
  bool logarithmic = false;
};

/// A filter pipeline: a sequence of stages, each a filter with its parameter values. Copies are independent.
class TEXELTAP_API Stack {
 public:
  /// Builds a stack. Each stage is written as it is after `-f` on the command line, such as "gaussian:sigma=2".
  Stack() : Stack(std::vector<std::string>()) {}
  explicit Stack(const std::vector<std::string>& stages);
  Stack(std::initializer_list<std::string> stages) : Stack(std::vector<std::string>(stages)) {}

  /// Loads a preset from a preset file, from a screenshot that embeds one, or by the name of a built-in preset. A
  /// preset that refers to a kernel file is rejected unless `allow_kernels` is true.
  static Stack load(const std::string& preset, bool allow_kernels = false);

  /// `to_json` serialises the stack as a preset, and `from_json` parses one. File paths in the JSON are relative to the
  /// root directory.
  std::string to_json() const;
  static Stack from_json(std::string_view text, bool allow_kernels = false);

  /// Sets a parameter. `name` is "STAGE.KEY", such as "gaussian.sigma".
  void set(std::string_view name, double number);
  void set(std::string_view name, std::string_view text);
  Parameter get(std::string_view name) const;

  /// Returns the parameters to offer in a UI. A kernel file's argument bindings and launch configuration are left out.
  std::vector<Parameter> parameters() const;

  /// Returns the stages as text, in the form that the constructor takes.
  std::vector<std::string> stages() const;

  /// Writes the stack as a preset file, overwriting any existing file.
  void save(const std::string& path) const;

  /// Whether the stack is temporal: a stage uses the previous run's images, or reads the time. Such a stack needs a
  /// `Processor` of its own.
  bool remembers() const;

  /// Whether a stage reads an input of this name.
  bool uses_input(std::string_view name) const;

 private:
  friend class Processor;
  struct State;
  std::shared_ptr<const State> state_;
};

/// The meaning of the last channel of a two- or four-channel image. An `ignored` channel is not read, and is written as
/// 1.
enum class Alpha : unsigned char { data, ignored, straight, premultiplied };

struct Options {
  /// The extra input images, under the names by which the stack refers to them.
  // NOLINTNEXTLINE(readability-redundant-member-init): without it, -Wextra warns a caller who leaves this out.
  std::vector<std::pair<std::string, Image>> inputs{};

  /// The CUDA stream. The work is ordered after what is already queued on it, and before what is queued later.
  Stream stream = nullptr;

  /// The limit in bytes on memory for intermediate images, or 0 for no limit. To stay within it, local filters process
  /// the image in strips.
  std::size_t scratch_budget = 0;

  Alpha alpha = Alpha::data;  ///< The meaning of the source image's last channel.
};

struct Shape {
  int width = 0;
  int height = 0;
  int channels = 0;
  /// The pixel format, as in `Buffer::layout`. With more than four channels, it is the format of a single channel.
  std::string layout;
};

/// The position of an OpenGL image's first row. Images that OpenGL has rendered have it at the bottom.
enum class Origin : unsigned char { top_left, bottom_left };

/// A handle to one of the caller's OpenGL objects, which stays registered with CUDA while any copy of the handle
/// exists. The object's context must be current whenever the handle is used or destroyed. The object must not be
/// resized or deleted while it is registered.
class GlImage {
  friend class Processor;
  struct State;
  std::shared_ptr<State> state_;
};

/// Runs stacks on the CUDA device that is current at construction, or on the CPU if there is no device. It reuses its
/// scratch memory between runs. Only one thread may use it at a time.
class TEXELTAP_API Processor {
 public:
  Processor();
  Processor(Processor&&) noexcept;
  Processor& operator=(Processor&&) noexcept;
  ~Processor();

  /// Returns the size and format of the result that `run` would produce for each image of `in`.
  Shape describe(const Stack& stack, const Image& in, const Options& options = {}) const;

  /// Compiles the kernels that `run` needs for images of these shapes, strides and alignments. Without it, the first
  /// call to `run` compiles them. No pixels are read or written.
  void prepare(const Stack& stack, const Image& in, const Image& out, const Options& options = {});

  /// Runs the stack on `in` and writes the result to `out`. `out` must have the size and channel count that `describe`
  /// returns, and the batch dimensions of `in`. Its sample type may be u8, u16, f16, f32 or bfloat16, and it may
  /// overlap `in`. The call waits for the GPU only if an image is in host memory, or if scratch memory has to be
  /// allocated or freed. After `prepare` or a first run, the call can be captured in a CUDA graph.
  void run(const Stack& stack, const Image& in, const Image& out, const Options& options = {});

  /// Sets the `Time` that kernel files receive in the next run. The time starts at 0, and each run advances it by one
  /// frame and 1/60 of a second.
  void set_time(double seconds, int frame);

  /// These two register a 2D texture, or a framebuffer's colour attachment, for use with `run`. Its format must be R,
  /// RG or RGBA, in 8, 16, 16F or 32F.
  GlImage adopt_texture(unsigned texture, Origin origin);
  GlImage adopt_attachment(unsigned framebuffer, unsigned attachment, Origin origin);

  /// Registers an OpenGL buffer object for use with `run`. As in OpenGL's own calls, `layout.data` is a byte offset
  /// into the buffer.
  GlImage adopt_buffer(unsigned buffer, const Buffer& layout, Origin origin = Origin::top_left);

  /// Runs the stack in place on an OpenGL image. The work is ordered with OpenGL's commands, and OpenGL's state is left
  /// unchanged.
  void run(const Stack& stack, const GlImage& image, const Options& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace texeltap
