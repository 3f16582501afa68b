#pragma once

#include <span>
#include <string>

#include "core/cuda/owners.hpp"

struct CUmod_st;
struct CUfunc_st;

namespace tt::cuda {

/// A cubin loaded on the calling thread's device. It uses the driver API, which is looked up at run time, because the
/// runtime API can load code only from version 12.8 on.
class Module {
 public:
  explicit Module(const std::string& cubin);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  /// A kernel handle, which is valid as long as its module exists.
  class Kernel {
   public:
    explicit Kernel(CUfunc_st* function) : function_(function) {}

    /// `arguments` point at the parameters' values.
    void launch(dim3 grid, dim3 block, int shared_bytes, cudaStream_t stream, std::span<void*> arguments) const;

    void allow_shared(int bytes) const;  ///< Raises the kernel's limit on dynamic shared memory.
    int registers() const;
    int static_shared_bytes() const;
    int local_bytes() const;

    /// The fraction of a multiprocessor's threads that can be resident.
    float occupancy(int block_threads, int shared_bytes) const;

   private:
    CUfunc_st* function_;
  };

  Kernel kernel(const char* symbol) const;

  // Access to the module's global variables. Only `read` waits for the stream. `clear` ignores a variable that the
  // assembler has removed.
  void write(const char* symbol, std::span<const unsigned char> bytes, cudaStream_t stream) const;
  void clear(const char* symbol, cudaStream_t stream) const;
  void read(const char* symbol, void* to, std::size_t size, cudaStream_t stream) const;

 private:
  /// The device memory of a global variable. Empty if the module has no such variable.
  std::span<std::byte> variable(const char* symbol) const;

  CUmod_st* module_ = nullptr;
};

}  // namespace tt::cuda
