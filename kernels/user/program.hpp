#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>

#include "core/frame.hpp"
#include "kernels/sdk/description.hpp"
#include "kernels/user/compiler.hpp"

namespace tt {

/// What a stage's last run showed of its kernel.
struct KernelReport {
  float microseconds = 0;  ///< Of the kernel alone.
  int registers = 0;       ///< 0 on the CPU, which has none of these four.
  int shared_bytes = 0;
  int local_bytes = 0;
  float occupancy = 0;
  int copies = 0;     ///< Images that had to be copied into the type or the kind of memory that a view names.
  std::string stray;  ///< The first access outside an image, in checked mode.
};

/// One build of a user's file. Any thread may use it.
class KernelProgram {
 public:
  /// Throws an `Error` if the code holds no description.
  KernelProgram(Path file, rtc::Compiled compiled, rtc::Target target);

  const ContentId id = new_content_id();
  const Path file;
  const rtc::Compiled compiled;
  const rtc::Target target;
  rtc::Header header;
  std::vector<rtc::Field> fields;
  std::vector<unsigned char> defaults;  ///< The filter, with its own values.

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

/// The gather of a user's pass. Its inputs are the stage's own, then one for each image field.
struct UserCall {
  std::shared_ptr<const KernelProgram> program;
  std::vector<unsigned char> filter;  ///< With its values and `Input`s. The back end adds the time and the views.
  std::vector<bool> given;            ///< For each input.
  std::vector<std::string> names;     ///< The same, for messages.

  template <class Value>
  static void put(std::vector<unsigned char>& filter, const rtc::Field& field, const Value& value) {
    std::memcpy(&filter.at(field.offset), &value, std::min<std::size_t>(sizeof(Value), field.size));
  }
};

struct BoundLaunch;

/// What both back ends give a user's kernel.
struct UserArguments {
  /// `stray` is memory that the kernel can write.
  UserArguments(const BoundLaunch& launch, StrayAccess* stray);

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

}  // namespace tt
