#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "core/pixels/frame.hpp"
#include "kernels/sdk/description.hpp"
#include "kernels/user/compiler.hpp"
#include "kernels/user/plain/plan.hpp"

namespace tt {

/// Measurements and diagnostics from the last run of a stage's user kernel.
struct KernelReport {
  float microseconds = 0;  ///< The time taken by the kernel alone.
  int registers = 0;       ///< This and the next three fields are 0 on the CPU.
  int shared_bytes = 0;
  int local_bytes = 0;
  float occupancy = 0;
  int copies = 0;  ///< How many images had to be copied into the format or the kind of memory that a view requires.
  bool guarded = false;
  std::string finding;  ///< The guard's error or, in checked mode, the first out-of-bounds access.
};

/// One build of a user's file. Once it is built, any thread may use it.
class KernelProgram {
 public:
  /// The guard ends loops that are still running this long after a stage began. The window's watchdog waits longer.
  static constexpr std::chrono::seconds deadline{3};

  KernelProgram(Path file, rtc::Target target) : file(std::move(file)), target(std::move(target)) {}

  /// Fills in `header`, `fields` and `defaults` from compiled code. Throws an `Error` if it has no description.
  void read_description(std::string_view bytes);

  rtc::Header header;
  std::vector<rtc::Field> fields;
  std::vector<unsigned char> defaults;  ///< The bytes of the filter with its default values.

  const ContentId id = new_content_id();
  const Path file;
  const rtc::Target target;
  rtc::Compiled compiled;
  std::vector<std::string> entries;               ///< The symbol of each of the header's passes.
  std::unique_ptr<const rtc::PlainKernel> plain;  ///< Set for a plain kernel, which has no description.

  /// Throws an `Error` for a `__global__` kernel that was built with no GPU to run it.
  void refuse_without_gpu() const;

  /// Whether the filter has memory that persists from one frame to the next.
  bool keeps_memory() const;

  const rtc::Field* field(rtc::Field::Kind kind) const;

  /// Returns the code as loaded by a back end. `load` is called once per GPU, and its result is cached.
  std::shared_ptr<void> loaded(int device, const std::function<std::shared_ptr<void>()>& load) const;

  /// Stores the report of a run. `stage` is the stage's index in its stack.
  void note(int stage, const KernelReport& report) const;
  std::optional<KernelReport> report(int stage) const;

 private:
  mutable std::mutex mutex_;
  mutable std::map<int, std::shared_ptr<void>> loaded_;
  mutable std::map<int, KernelReport> reports_;
};

struct Image;

/// The operation of a pass that runs a user's kernel. Its inputs are the stage's main input, then one per image field.
struct UserCall {
  /// A cost estimate for dividing up work on the CPU. The viewer uses the kernel's measured time instead.
  static constexpr double reads_for_each_pixel = 16;

  std::shared_ptr<const KernelProgram> program;
  /// The filter's bytes, with its parameter values and `Input`s set. The back end adds the time and the views.
  std::vector<unsigned char> filter;
  std::vector<bool> given;         ///< Whether each input was supplied.
  std::vector<std::string> names;  ///< The name of each input, for messages.
  std::vector<int> launches;       ///< How many times each of the header's passes runs.
  std::shared_ptr<const rtc::PlainLaunch> plain;

  /// The filter's persistent memory. A pass has only one output, so this is handed from the filter's own pass to a
  /// second pass that has `saves` set. The memory saved in the previous frame, if any, is the last input.
  std::shared_ptr<std::shared_ptr<Image>> kept;
  bool saves = false;

  template <class Value>
  static void put(std::vector<unsigned char>& filter, const rtc::Field& field, const Value& value) {
    std::memcpy(&filter.at(field.offset), &value, std::min<std::size_t>(sizeof(Value), field.size));
  }
};

struct BoundLaunch;

/// The arguments that both back ends pass to a user's kernel.
struct UserArguments {
  /// `out_of_bounds` must point to memory that the kernel can write.
  UserArguments(const BoundLaunch& launch, OutOfBoundsAccess* out_of_bounds);

  /// Puts `images` and `out` into a `__global__` filter's views.
  void fill_views();

  /// Describes the kernel's first out-of-bounds access. Empty if there was none.
  std::string out_of_bounds_message() const;

  const UserCall& call;
  std::vector<unsigned char> filter;
  std::vector<ViewData> images;
  ViewData out;
};

/// Whether the field is an extra image that the kernel reads in addition to its stage's input.
constexpr bool is_further_image(const rtc::Field& field) {
  return field.kind >= rtc::Field::Kind::image && field.kind <= rtc::Field::Kind::past_output;
}

/// The location of one of a filter's own buffers or images, within either the persistent or the zeroed allocation.
struct OwnMemory {
  const rtc::Field* field;
  ImageDesc desc;
  long long pitch = 0;
  long long size = 0;
  long long offset = 0;
  long long next_offset = 0;  ///< The offset of a ping-pong's second image, which is never persistent.
};

struct OwnMemories {
  OwnMemories(const KernelProgram& program, const ImageDesc& result);

  std::vector<OwnMemory> all;
  long long kept_size = 0;
  long long zeroed_size = 0;
};

/// Describes an image with packed rows that can hold `size` bytes.
ImageDesc desc_for_bytes(long long size);

}  // namespace tt
