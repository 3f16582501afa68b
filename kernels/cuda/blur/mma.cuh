// Tensor core MMA: a 16x16 by 16x8 fp16 product, accumulated in fp32, with fragments spread over a warp's registers.
//
// With g = lane / 4 and t = lane % 4, each register holds two adjacent fp16 values:
//   A  rows g, g + 8, g, g + 8 at columns 2t, 2t, 2t + 8, 2t + 8
//   B  column g at rows 2t and 2t + 8
//   D  floats: row g at columns 2t and 2t + 1, then row g + 8 at the same columns
#pragma once

#include "kernels/cuda/pixels.cuh"

namespace tt::cuda {

TT_DEVICE unsigned pack_halves(float low, float high) {
#if __CUDA_ARCH__ >= 800
  unsigned both;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(both) : "f"(high), "f"(low));
  return both;
#else
  return to_half(low).bits | to_half(high).bits << 16;
#endif
}

/// The tensor core multiply-accumulate d += a * b.
TT_DEVICE void multiply_add(float (&d)[4], const unsigned (&a)[4], unsigned b0, unsigned b1) {
#if __CUDA_ARCH__ >= 800
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5,%6,%7}, {%8,%9}, {%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
#else
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%4,%5}, {%8}, {%0,%1,%2,%3};"
      "mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0,%1,%2,%3}, {%6,%7}, {%9}, {%0,%1,%2,%3};"
      : "+f"(d[0]), "+f"(d[1]), "+f"(d[2]), "+f"(d[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b0), "r"(b1));
#endif
}

}  // namespace tt::cuda
