// The threads of one check.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <vector>

namespace dartfield::analysis {

/// Batches are fixed and know nothing of each other, so no result depends on the number of threads.
class Team {
public:
    /// Each call of `sum` is a pass, and takes an equal share of the progress. Throws
    /// `InvalidRequest` for a bad number of threads.
    Team(int threads, std::function<void(double)> progress, int passes);

    [[nodiscard]] int size() const { return size_; }

    /// Calls `work(begin, end)` for each batch of the items, and adds up the results in order.
    template <typename Work>
    auto sum(std::size_t items, std::size_t batch_size, const Work& work) {
        using Result = std::invoke_result_t<Work, std::size_t, std::size_t>;
        std::vector<Result> results((items + batch_size - 1) / batch_size);
        run(results.size(), [&](std::size_t batch) {
            results[batch] = work(batch * batch_size, std::min((batch + 1) * batch_size, items));
        });
        Result total{};
        for (const Result& result : results) {
            if constexpr (std::is_arithmetic_v<Result>) {
                total += result;
            } else {
                total.add(result);
            }
        }
        return total;
    }

private:
    void run(std::size_t batches, const std::function<void(std::size_t)>& work);

    int size_;
    std::function<void(double)> progress_;
    int passes_;
    int passes_done_ = 0;
};

}  // namespace dartfield::analysis
