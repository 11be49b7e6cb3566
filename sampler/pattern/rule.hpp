// A rule is a function that every backend calls, so that no decision is written twice.
#pragma once

// Rules are always inlined: the CPU solver is compiled once for each instruction set, and an
// out-of-line copy from one of those could be linked into a caller that runs on another.
#ifdef __CUDACC__
#define DARTFIELD_RULE __host__ __device__ __forceinline__
#else
#define DARTFIELD_RULE [[gnu::always_inline]] inline
#endif

// A long rule that is seldom taken. A GPU calls it, so that its registers are not a whole kernel's.
#ifdef __CUDACC__
#define DARTFIELD_LONG_RULE __host__ __device__ __noinline__ inline
#else
#define DARTFIELD_LONG_RULE DARTFIELD_RULE
#endif

// Marks a lambda within a rule, for the same reason.
#define DARTFIELD_INLINED __attribute__((always_inline))

// Marks a lambda that an executor runs. Where a library asks what one returns, it must say so
// itself.
#ifdef __CUDACC__
#define DARTFIELD_KERNEL __device__
#else
#define DARTFIELD_KERNEL
#endif

// Marks a short loop whose turns do not depend on each other.
#if (defined(_OPENMP) || defined(DARTFIELD_ISA)) && !defined(__CUDACC__)
#define DARTFIELD_VECTORISE _Pragma("omp simd")
#else
#define DARTFIELD_VECTORISE DARTFIELD_UNROLL
#endif

#ifdef __CUDA_ARCH__
#define DARTFIELD_UNROLL _Pragma("unroll")
#define DARTFIELD_NO_UNROLL _Pragma("unroll 1")
#elif defined(__CUDACC__)
#define DARTFIELD_UNROLL
#define DARTFIELD_NO_UNROLL
#else
#define DARTFIELD_UNROLL _Pragma("GCC unroll 16")
#define DARTFIELD_NO_UNROLL
#endif
