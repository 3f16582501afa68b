// A plain kernel's launch on images of given sizes, as plain data.
#pragma once

#include "kernels/filter_info.hpp"
#include "kernels/user/plain/kernel.hpp"

namespace tt::rtc {

/// An image as a plain kernel has it. Strides count bytes.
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

/// Memory that is made for one launch.
struct StagedMemory {
  std::string name;
  Destination at;
  PlainMemory::Kind kind = PlainMemory::Kind::pointer;
  long long size = 0;
  bool writable = false;
  bool is_result = false;
  int source = -1;  ///< The pass's input that it starts with. Otherwise it starts with `content`, and zeros.
  DenseLayout layout;
  std::vector<unsigned char> content;
};

struct PlainLaunch {
  KernelArguments arguments;  ///< But for addresses and the time.
  std::vector<StagedMemory> memories;
  std::array<int, 3> grid{};
};

/// As `FilterInfo::plan`.
int plan_plain_pass(const std::shared_ptr<const KernelProgram>& program, std::span<const ParamInfo> params,
                    PassList& passes, std::span<const Value> values, int image, std::span<const int> inputs);

}  // namespace tt::rtc
