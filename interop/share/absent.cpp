// Takes the place of device.cpp in a build without CUDA.
#include "core/error.hpp"
#include "interop/share/device.hpp"

namespace tt::share {
namespace {

[[noreturn]] void refuse() { throw Error("{}", probe_cuda().setup_error.cause); }

}  // namespace

std::optional<int> device_holding(const void* /*pointer*/) { return std::nullopt; }
std::shared_ptr<void> stay_on_device(int /*device*/) { return nullptr; }
DeviceId id_of_device(int /*device*/) { refuse(); }
ArrayLayout layout_of_array(cudaArray* /*array*/) { refuse(); }
void copy_from_array(cudaArray* /*from*/, void* /*to*/, long long /*pitch*/, StreamHandle /*stream*/) { refuse(); }
void copy_to_array(const void* /*from*/, long long /*pitch*/, cudaArray* /*to*/, StreamHandle /*stream*/) { refuse(); }
std::unique_ptr<DeviceBuffer> DeviceBuffer::make(int /*device*/, long long /*bytes*/) { refuse(); }
std::unique_ptr<DeviceReader> DeviceReader::make() { refuse(); }
void DeviceReader::read(const void* /*from*/, void* /*to*/, long long /*bytes*/) { refuse(); }

}  // namespace tt::share
