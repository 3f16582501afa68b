// The filters, on a program's own images. Link texeltap::texeltap. docs/library.md is the manual.
//
// A wrong name, value or layout throws `std::invalid_argument`. Any other failure, such as a file that cannot be read
// or images that do not suit a stage, throws `std::runtime_error`.
#pragma once

#include <initializer_list>
#include <memory>

#include "texeltap/image.hpp"

namespace texeltap {

/// A parameter of a stage, for a control to be made from.
struct Parameter {
  std::string name;  ///< As `Stack::set` takes it.
  std::string help;
  std::string text;                  ///< Its value.
  std::vector<std::string> choices;  ///< If it is one of a few words.

  // If it is a number, `low` is less than `high`. They suit a slider, and `set` may take more.
  double number = 0;
  double low = 0;
  double high = 0;
  bool whole = false;
  bool logarithmic = false;
};

/// Filters with their values. Copies are independent.
class TEXELTAP_API Stack {
 public:
  /// Each stage is as after `-f` on the command line.
  Stack() : Stack(std::vector<std::string>()) {}
  explicit Stack(const std::vector<std::string>& stages);
  Stack(std::initializer_list<std::string> stages) : Stack(std::vector<std::string>(stages)) {}

  /// A preset: a file, a screenshot or a built-in one's name. One that names a kernel file is refused unless allowed.
  static Stack load(const std::string& preset, bool allow_kernels = false);

  /// The text of a preset, whose paths start at the root, and the way back.
  std::string to_json() const;
  static Stack from_json(std::string_view text, bool allow_kernels = false);

  /// `name` is "STAGE.KEY".
  void set(std::string_view name, double number);
  void set(std::string_view name, std::string_view text);
  Parameter get(std::string_view name) const;

  /// Those that are worth a control. A kernel file's binding and launch are not among them.
  std::vector<Parameter> parameters() const;

  /// As the constructor takes them.
  std::vector<std::string> stages() const;

  /// Writes a preset file, or replaces one.
  void save(const std::string& path) const;

  /// Whether a stage looks back to the previous run, or reads the time. Such a stack needs a processor of its own.
  bool remembers() const;

  /// Whether a stage reads an input of this name.
  bool uses_input(std::string_view name) const;

 private:
  friend class Processor;
  struct State;
  std::shared_ptr<const State> state_;
};

/// What the last of two or four channels is. An `ignored` one is not read, and is written as 1.
enum class Alpha : unsigned char { data, ignored, straight, premultiplied };

struct Options {
  /// The images that the stack names.
  // NOLINTNEXTLINE(readability-redundant-member-init): without it, -Wextra warns a caller who leaves this out.
  std::vector<std::pair<std::string, Image>> inputs{};

  /// The work follows what has been queued here, and what is queued later follows it.
  Stream stream = nullptr;

  /// The most bytes of intermediate images, or 0 for no limit. Local filters run in strips to meet it.
  std::size_t scratch_budget = 0;

  Alpha alpha = Alpha::data;  ///< Of the source.
};

struct Shape {
  int width = 0;
  int height = 0;
  int channels = 0;
  std::string layout;  ///< As in a `Buffer`. With over four channels, that of one.
};

/// Where a GL image's first row is. What GL draws has it at the bottom.
enum class Origin : unsigned char { top_left, bottom_left };

/// A GL object of the caller's, which stays registered with CUDA while a copy of this lives. Its context must be
/// current whenever this is used or destroyed, and the object must not be resized or deleted meanwhile.
class GlImage {
  friend class Processor;
  struct State;
  std::shared_ptr<State> state_;
};

/// Runs stacks on the device that is current when it is made or, where there is none, on the CPU. It keeps its scratch
/// memory from run to run. One thread uses it at a time.
class TEXELTAP_API Processor {
 public:
  Processor();
  Processor(Processor&&) noexcept;
  Processor& operator=(Processor&&) noexcept;
  ~Processor();

  /// What `run` would make of each picture of `in`.
  Shape describe(const Stack& stack, const Image& in, const Options& options = {}) const;

  /// Compiles the kernels that `run` needs for images of these shapes, strides and alignments, which otherwise its
  /// first call does. It reads and writes none of them.
  void prepare(const Stack& stack, const Image& in, const Image& out, const Options& options = {});

  /// `out` has that size, those channels and the batch axes of `in`. It has any of the four sample types or bfloat16,
  /// and may overlap `in`. It waits for the GPU only if an image is in host memory, or scratch memory has to be
  /// allocated or freed. After `prepare` or a first call, it can be captured in a CUDA graph.
  void run(const Stack& stack, const Image& in, const Image& out, const Options& options = {});

  /// What kernel files get as their `Time` in the next run. It starts at 0, and each run adds a frame and a sixtieth of
  /// a second.
  void set_time(double seconds, int frame);

  /// A 2D texture, or a colour attachment, of R, RG or RGBA in 8, 16, 16F or 32F.
  GlImage adopt_texture(unsigned texture, Origin origin);
  GlImage adopt_attachment(unsigned framebuffer, unsigned attachment, Origin origin);

  /// A buffer object. As in GL's own calls, `layout.data` is an offset into it.
  GlImage adopt_buffer(unsigned buffer, const Buffer& layout, Origin origin = Origin::top_left);

  /// In place, and in order with GL's commands. It leaves GL's state as it was.
  void run(const Stack& stack, const GlImage& image, const Options& options = {});

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace texeltap
