#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "core/frame.hpp"
#include "kernels/sdk/description.hpp"
#include "kernels/user/compiler.hpp"
#include "kernels/user/plain/plan.hpp"

namespace tt {

/// What a stage's last run showed of its kernel.
struct KernelReport {
  float microseconds = 0;  ///< Of the kernel alone.
  int registers = 0;       ///< 0 on the CPU, which has none of these four.
  int shared_bytes = 0;
  int local_bytes = 0;
  float occupancy = 0;
  int copies = 0;  ///< Images that had to be copied into the type or the kind of memory that a view names.
  bool guarded = false;
  std::string finding;  ///< The guard's or, in checked mode, the first access outside an image.
};

/// One build of a user's file. Once it is built, any thread may use it.
class KernelProgram {
 public:
  /// The guard ends loops that are still running this long into a stage. The window's watchdog is more patient.
  static constexpr std::chrono::seconds deadline{3};

  KernelProgram(Path file, rtc::Target target) : file(std::move(file)), target(std::move(target)) {}

  /// Fills in the next three. Throws an `Error` if the bytes hold no description.
  void read_description(std::string_view bytes);

  rtc::Header header;
  std::vector<rtc::Field> fields;
  std::vector<unsigned char> defaults;  ///< The filter, with its own values.

  const ContentId id = new_content_id();
  const Path file;
  const rtc::Target target;
  rtc::Compiled compiled;
  std::vector<std::string> entries;               ///< The symbol of each of the header's passes.
  std::unique_ptr<const rtc::PlainKernel> plain;  ///< In place of a description.

  /// Throws an `Error` for a `__global__` kernel that was built with no GPU to run it.
  void refuse_without_gpu() const;

  /// Whether it has memory that is kept from one frame to the next.
  bool keeps_memory() const;

  const rtc::Field* field(rtc::Field::Kind kind) const;

  /// The code as a back end has loaded it. `load` is called once for each GPU.
  std::shared_ptr<void> loaded(int device, const std::function<std::shared_ptr<void>()>& load) const;

  /// By the stage's place in its stack.
  void note(int stage, const KernelReport& report) const;
  std::optional<KernelReport> report(int stage) const;

 private:
  mutable std::mutex mutex_;
  mutable std::map<int, std::shared_ptr<void>> loaded_;
  mutable std::map<int, KernelReport> reports_;
};

struct Image;

/// The gather of a user's pass. Its inputs are the stage's own, then one for each image field.
struct UserCall {
  /// A guess, for sharing out the CPU's work. The viewer goes by a kernel's measured time.
  static constexpr double reads_for_each_pixel = 16;

  std::shared_ptr<const KernelProgram> program;
  std::vector<unsigned char> filter;  ///< With its values and `Input`s. The back end adds the time and the views.
  std::vector<bool> given;            ///< For each input.
  std::vector<std::string> names;     ///< The same, for messages.
  std::vector<int> launches;          ///< How often each of the header's passes runs.
  std::shared_ptr<const rtc::PlainLaunch> plain;

  /// A pass has one output, so what a filter keeps goes from its own pass to a second one that `saves` it. What it kept
  /// of the previous frame, if anything, is a last input.
  std::shared_ptr<std::shared_ptr<Image>> kept;
  bool saves = false;

  template <class Value>
  static void put(std::vector<unsigned char>& filter, const rtc::Field& field, const Value& value) {
    std::memcpy(&filter.at(field.offset), &value, std::min<std::size_t>(sizeof(Value), field.size));
  }
};

struct BoundLaunch;

/// What both back ends give a user's kernel.
struct UserArguments {
  /// `out_of_bounds` is memory that the kernel can write.
  UserArguments(const BoundLaunch& launch, OutOfBoundsAccess* out_of_bounds);

  /// Puts `images` and `out` into a `__global__` filter's views.
  void fill_views();

  /// Empty if there was none.
  std::string stray_text() const;

  const UserCall& call;
  std::vector<unsigned char> filter;
  std::vector<ViewData> images;
  ViewData out;
};

/// Whether it is one of the images that a kernel reads beside its stage's input.
constexpr bool is_further_image(const rtc::Field& field) {
  return field.kind >= rtc::Field::Kind::image && field.kind <= rtc::Field::Kind::past_output;
}

/// Where one of a filter's own memories lies: among those that are kept, or among those that are zeroed.
struct OwnMemory {
  const rtc::Field* field;
  ImageDesc desc;
  long long pitch = 0;
  long long size = 0;
  long long offset = 0;
  long long next_offset = 0;  ///< Of a ping-pong's second image, which is never kept.
};

struct OwnMemories {
  OwnMemories(const KernelProgram& program, const ImageDesc& result);

  std::vector<OwnMemory> all;
  long long kept_size = 0;
  long long zeroed_size = 0;
};

/// An image of packed rows that has room for so many bytes.
ImageDesc desc_for_bytes(long long size);

}  // namespace tt
