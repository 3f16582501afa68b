// Kernels with one invalid memory access each, for testing the memory-access guard.
#pragma once

#include "kernels/user/compiler.hpp"

namespace tt::test {

/// The body of the kernel `k`, which runs as one block of 32 threads. `in` and `out` have 32 ints each, and `n` is 32.
/// Only thread 5, for which `odd` is 1, makes the invalid access. The body is the kernel's fifth line.
struct GuardCase {
  const char* name;
  const char* body;
  const char* report;

  /// The access would fault if the guard failed, so the kernel runs with the access left out.
  bool is_wild = false;
};

inline constexpr GuardCase guard_cases[] = {
    {"WritePastTheEnd", "out[i + odd * 27] = 1;", "writes 4 bytes at offset 128 of out, which has 128 bytes"},
    {"WriteBeforeTheStart", "out[i - odd * 6] = 1;", "writes 4 bytes at offset -4 of out"},
    {"ReadPastTheEnd", "out[i] = in[i + odd * n];", "reads 4 bytes at offset 148 of in"},
    {"WideWriteOverTheEnd", "((int4*)out)[odd * 8] = make_int4(1, 1, 1, 1);", "writes 16 bytes at offset 128 of out"},
    {"WriteToTheInput", "if (odd) const_cast<int*>(in)[i] = 1;", "at offset 20 of in, which is read-only"},
    {"Atomic", "atomicAdd(&out[odd * n], 1);", "writes 4 bytes at offset 128 of out"},
    {"CachedRead", "out[i] = __ldg(&in[odd * n]);", "reads 4 bytes at offset 128 of in"},
    {"EitherPointer", "out[i] = (n > i % 7 + 28 ? in : out)[odd * n];", "reads 4 bytes at offset 128 of"},
    {"InAFunction", "put(out + odd * n);", "writes 4 bytes at offset 128 of out"},
    {"InlineAssembly", R"(asm volatile("st.u32 [%0], 1;" :: "l"(out + odd * n));)", "at offset 128 of out"},
    {"Shared", "__shared__ int tile[32]; tile[i + odd * 27] = i; __syncthreads(); out[i] = tile[31 - i];",
     "writes 4 bytes at offset 128 of"},
    {"DynamicShared", "extern __shared__ int room[]; room[i + odd * 2000] = i; __syncthreads(); out[i] = room[0];",
     "outside the launch's dynamic shared memory", true},
    {"Constant", "out[i] = table[odd * n];", "reads 4 bytes at offset 128 of table", true},
    {"Variable", "counts[odd * n] = i;", "writes 4 bytes at offset 128 of counts", true},
    {"Local", "volatile int own[8]; own[odd * n] = i; out[i] = own[n % 8];", "writes 4 bytes at offset 128 of", true},
    {"Misaligned", "*(int*)((char*)out + odd * 2) = 1;", "at offset 2 of out, which is misaligned", true},
    {"Wild", "*(odd ? (int*)(16L * n) : out) = 1;", "writes 4 bytes at", true},
    {"Texture", "if (odd) out[i] = tex2D<int>(n, 0, 0);", "a texture object that it was not given", true},
    {"Surface", "if (odd) surf2Dwrite(1, n, 0, 0);", "a surface that it was not given", true},
};

/// Statements that terminate a thread without accessing memory. A guard that missed one would leave it in the PTX,
/// which a test without a GPU rules out first.
inline constexpr GuardCase stop_cases[] = {
    {"Trap", "if (odd) __trap();", "reached a trap"},
    {"Assertion", "assert(!odd);", "failed an assertion"},
    {"LongLoop", "for (int turn = 0; turn < odd * 3'000'000; ++turn) *(volatile int*)out = turn;",
     "was still in this loop at the deadline"},
};

inline ptx::Guarded guarded_body(const Path& folder, std::string_view body, int capability,
                                 ptx::GuardMode mode = ptx::GuardMode::usual, std::string_view before = "") {
  const Path file = folder / "k.cu";
  write_file(file, fmt::format(R"(__constant__ int table[32]; __device__ int counts[32]; {}

extern "C" __global__ void k(const int* in, int* out, int n) {{
  const int i = threadIdx.x, odd = i == 5;
  struct Own {{ static __noinline__ void put(int* to) {{ *to = 1; }} }}; auto& put = Own::put; {}
}})",
                               before, body));
  const rtc::KernelSource source = rtc::KernelSource::read(file);
  return ptx::guard(rtc::compile_to_ptx(source, source.whole, {}, {capability}).module, {"k"}, file.string(), mode);
}

}  // namespace tt::test
