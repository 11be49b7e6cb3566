// A rule is a function that every backend calls, so that no decision is written twice.
#pragma once

// Rules are always inlined: the CPU solver is compiled once for each instruction set, and an
// out-of-line copy from one of those could be linked into a caller that runs on another.
#ifdef __CUDACC__
#define DARTFIELD_RULE __host__ __device__ __forceinline__
#else
#define DARTFIELD_RULE [[gnu::always_inline]] inline
#endif

#ifdef __CUDA_ARCH__
#define DARTFIELD_UNROLL _Pragma("unroll")
#elif defined(__CUDACC__)
#define DARTFIELD_UNROLL
#else
#define DARTFIELD_UNROLL _Pragma("GCC unroll 16")
#endif
