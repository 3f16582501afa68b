#include "core/cuda/device.hpp"

#include <fstream>

#include "core/cuda/owners.hpp"
#include "core/error.hpp"

namespace tt {
namespace {

std::string version_text(int version) { return fmt::format("{}.{}", version / 1000, version % 1000 / 10); }

std::string driver_text(int cuda_version) {
  std::string release;
  std::ifstream("/sys/module/nvidia/version") >> release;
  return fmt::format("{}{}for CUDA {}", release, release.empty() ? "" : ", ", version_text(cuda_version));
}

SetupError setup_error_for(cudaError_t error, int driver) {
  if (driver == 0)
    return {"no NVIDIA driver is installed", "install NVIDIA's driver if this machine has an NVIDIA GPU"};
  if (error == cudaErrorInsufficientDriver) {
    return {fmt::format("the driver runs CUDA {}, and this build needs {}", version_text(driver),
                        version_text(CUDART_VERSION)),
            "update the driver, or build with an older CUDA toolkit"};
  }
  return {fmt::format("CUDA did not start: {}", cudaGetErrorString(error)),
          "check that nvidia-smi lists a GPU with free memory, and that CUDA_VISIBLE_DEVICES does not hide it"};
}

}  // namespace

CudaStatus probe_cuda() {
  CudaStatus status;
  int driver = 0;
  cudaDriverGetVersion(&driver);
  if (driver != 0) status.driver = driver_text(driver);

  int device = 0;
  cudaDeviceProp properties{};
  cudaError_t error = cudaFree(nullptr);
  if (error == cudaSuccess) error = cudaGetDevice(&device);
  if (error == cudaSuccess) error = cudaGetDeviceProperties(&properties, device);
  if (error != cudaSuccess) {
    cudaGetLastError();
    status.setup_error = setup_error_for(error, driver);
    return status;
  }
  status.device = properties.name;
  status.capability = properties.major * 10 + properties.minor;
  status.usable = status.capability >= 75;
  if (!status.usable) {
    status.setup_error = {fmt::format("{} is sm_{}", status.device, status.capability), "use a GPU of sm_75 or later"};
  }
  return status;
}

int current_device() {
  int device = 0;
  cuda::check(cudaGetDevice(&device), "find its device");
  return device;
}

long long device_memory_in_use() {
  std::size_t free = 0;
  std::size_t total = 0;
  if (cudaMemGetInfo(&free, &total) != cudaSuccess) cudaGetLastError();
  return static_cast<long long>(total - free);
}

}  // namespace tt
