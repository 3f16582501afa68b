#pragma once

#include <span>
#include <string>

#include "core/cuda/owners.hpp"

struct CUmod_st;
struct CUfunc_st;

namespace tt::cuda {

/// A cubin on the calling thread's device. It goes through the driver, which is found at run time: the runtime can
/// load code only from version 12.8 on.
class Module {
 public:
  explicit Module(const std::string& cubin);
  Module(const Module&) = delete;
  Module& operator=(const Module&) = delete;
  ~Module();

  /// Valid while its module is.
  class Kernel {
   public:
    explicit Kernel(CUfunc_st* function) : function_(function) {}

    /// `arguments` point at the parameters' values.
    void launch(dim3 grid, dim3 block, int shared_bytes, cudaStream_t stream, std::span<void*> arguments) const;

    void allow_shared(int bytes) const;  ///< Dynamic ones.
    int registers() const;
    int static_shared_bytes() const;
    int local_bytes() const;

    /// The share of a multiprocessor's threads that can be resident.
    float occupancy(int block_threads, int shared_bytes) const;

   private:
    CUfunc_st* function_;
  };

  Kernel kernel(const char* symbol) const;

  // Its variables. Only the last waits for the stream. `clear` passes over one that the assembler has left out.
  void write(const char* symbol, std::span<const unsigned char> bytes, cudaStream_t stream) const;
  void clear(const char* symbol, cudaStream_t stream) const;
  void read(const char* symbol, void* to, std::size_t size, cudaStream_t stream) const;

 private:
  /// Empty if there is none.
  std::span<std::byte> variable(const char* symbol) const;

  CUmod_st* module_ = nullptr;
};

}  // namespace tt::cuda
