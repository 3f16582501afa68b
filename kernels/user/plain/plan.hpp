// A plain kernel's launch on images of given sizes, as plain data.
#pragma once

#include "kernels/filter_info.hpp"
#include "kernels/user/plain/kernel.hpp"

namespace tt::rtc {

/// The memory layout in which a plain kernel expects an image. Strides are in bytes.
struct DenseLayout {
  Number number = Number::u8;
  int width = 0;
  int height = 0;
  int channels = 0;
  long long column = 0;
  long long row = 0;
  long long channel = 0;
  bool blue_first = false;
};

/// A staging buffer that is set up for one launch.
struct StagedMemory {
  std::string name;
  Destination at;
  PlainMemory::Kind kind = PlainMemory::Kind::pointer;
  long long size = 0;
  bool writable = false;
  bool is_result = false;
  int source = -1;  ///< The pass's input that initialises the memory. If -1, it starts as `content` followed by zeros.
  DenseLayout layout;
  std::vector<unsigned char> content;
};

struct PlainLaunch {
  KernelArguments arguments;  ///< All arguments except addresses and the time.
  std::vector<StagedMemory> memories;
  std::array<int, 3> grid{};
};

/// Implements `FilterInfo::plan` for a plain kernel.
int plan_plain_pass(const std::shared_ptr<const KernelProgram>& program, std::span<const ParamInfo> params,
                    PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs);

}  // namespace tt::rtc
