#pragma once

#include <memory>
#include <string>

#include "core/cuda/owners.hpp"
#include "tests/support/gpu.hpp"

namespace tt::test {

/// Runs once with a caller's images in host memory, which needs no GPU, and once with them in device memory.
class InEitherMemory : public testing::TestWithParam<bool> {
 protected:
  void SetUp() override {
    if (!GetParam()) return;
    TT_NEED_CUDA()
  }

  /// Copies `bytes` to the memory under test. The copy lives until the test ends.
  unsigned char* put(const std::string& bytes) {
    if (!GetParam())
      return reinterpret_cast<unsigned char*>(host_.emplace_back(std::make_unique<std::string>(bytes))->data());
    void* const memory = device_.emplace_back(cuda::allocate_device(bytes.size())).get();
    cuda::check(cudaMemcpy(memory, bytes.data(), bytes.size(), cudaMemcpyHostToDevice), "upload");
    cuda::check(cudaDeviceSynchronize(), "upload");
    return static_cast<unsigned char*>(memory);
  }

  static std::string get(const void* memory, std::size_t size, bool on_device = GetParam()) {
    if (!on_device) return {static_cast<const char*>(memory), size};
    std::string bytes(size, '\0');
    cuda::check(cudaMemcpy(bytes.data(), memory, size, cudaMemcpyDeviceToHost), "download");
    return bytes;
  }

  static std::string random_bytes(std::size_t size, unsigned seed = 1) {
    std::string bytes(size, '\0');
    for (char& byte : bytes) byte = static_cast<char>((seed = seed * 1664525 + 1013904223) >> 24);
    return bytes;
  }

 private:
  std::vector<std::unique_ptr<std::string>> host_;
  std::vector<cuda::DeviceMemory> device_;
};

inline std::string memory_name(const testing::TestParamInfo<bool>& info) { return info.param ? "Device" : "Host"; }

}  // namespace tt::test
