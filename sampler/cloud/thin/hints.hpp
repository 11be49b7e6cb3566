#pragma once
#include "sampler/parallel/algorithms.hpp"
#ifndef TUNE_BITS
#define TUNE_BITS 1
#endif
#ifndef TUNE_GROWTH
#define TUNE_GROWTH 2
#endif
#ifndef TUNE_RUN
#define TUNE_RUN 128
#endif
namespace dartfield::detail::thinning {
DARTFIELD_RULE Index take_ticket(Index& counter) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&counter, 1);
#else
    return std::atomic_ref(counter).fetch_add(1, std::memory_order_relaxed);
#endif
}
DARTFIELD_RULE void prefetch([[maybe_unused]] const void* memory) {
#ifndef __CUDA_ARCH__
    __builtin_prefetch(memory);
#endif
}
}  // namespace dartfield::detail::thinning
