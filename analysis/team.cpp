#include "analysis/team.hpp"

#include <fmt/core.h>
#include <omp.h>

#include <atomic>
#include <exception>
#include <utility>

#include "dartfield/error.hpp"
#include "sampler/threads.hpp"

namespace dartfield::analysis {

Team::Team(int threads, std::function<void(double)> progress, int passes)
    : size_(detail::thread_count(threads)), progress_(std::move(progress)), passes_(passes) {
    if (threads < 0) {
        throw InvalidRequest(fmt::format(
            "the thread count is {}: give a positive one, or 0 for all cores", threads));
    }
}

void Team::run(std::size_t batches, const std::function<void(std::size_t)>& work) {
    std::atomic_flag failed;
    std::exception_ptr failure;  // An exception may not leave a parallel region.
    const auto threads = static_cast<int>(std::clamp<std::size_t>(batches, 1, size_));
#pragma omp parallel for schedule(dynamic) num_threads(threads)
    for (std::size_t batch = 0; batch < batches; ++batch) {
        if (failed.test()) continue;
        try {
            work(batch);
            if (progress_ && omp_get_thread_num() == 0) {
                const double share = static_cast<double>(batch + 1) / static_cast<double>(batches);
                progress_((passes_done_ + share) / passes_);
            }
        } catch (...) {
            if (!failed.test_and_set()) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
    ++passes_done_;
}

}  // namespace dartfield::analysis
