// The one parallel loop of stippling.
#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>

#include "sampler/cpu/cpu_executor.hpp"

namespace dartfield::detail {

/// The threads of a request, for tasks that allocate, and so may throw.
class Team {
public:
    explicit Team(const Options& options) { executor_.begin(options); }

    [[nodiscard]] CpuExecutor& executor() { return executor_; }

    /// Runs the tasks in any order. Throws what one of them does, or `Cancelled`.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task) const {
        std::mutex mutex;
        std::exception_ptr failure;
        executor_.for_each_chunk(count, 1, [&](std::size_t index, std::size_t /*end*/) {
            try {
                task(index);
            } catch (...) {
                const std::scoped_lock lock(mutex);
                failure = std::current_exception();
            }
        });
        if (failure) std::rethrow_exception(failure);
    }

private:
    CpuExecutor executor_;
};

}  // namespace dartfield::detail
