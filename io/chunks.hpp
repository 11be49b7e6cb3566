// The one parallel loop of the file formats: chunks are prepared at once and delivered in order.
#pragma once

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstddef>
#include <exception>
#include <functional>
#include <mutex>
#include <vector>

#include "sampler/threads.hpp"

namespace dartfield::io {

/// The items from `begin` up to `end`: points when writing, bytes when reading.
struct Chunk {
    std::size_t begin = 0;
    std::size_t end = 0;
};

struct ChunkPlan {
    std::size_t items = 0;
    std::size_t items_per_chunk = 1;
    /// The most threads to use; 0 means one for each core.
    int threads = 0;
    /// Called on the calling thread with the share that has been started.
    std::function<void(double)> progress = nullptr;

    [[nodiscard]] std::size_t chunks() const {
        return (items + items_per_chunk - 1) / items_per_chunk;
    }
    [[nodiscard]] Chunk chunk(std::size_t index) const {
        return {index * items_per_chunk, std::min(items, (index + 1) * items_per_chunk)};
    }
    [[nodiscard]] int team_size() const {
        const int most = detail::thread_count(threads);
        return static_cast<int>(std::clamp<std::size_t>(chunks(), 1, most));
    }
};

/// Lets chunks through one at a time, in order. OpenMP's `ordered` does the same but spins while it
/// waits, which on a busy machine makes two threads several times slower than one.
class Turnstile {
public:
    /// No more chunks than threads are under way, so each has a bell to itself.
    explicit Turnstile(int threads) : bells_(threads) {}

    template <typename Step>
    void pass(std::size_t index, const Step& step) {
        std::unique_lock lock(mutex_);
        bell(index).wait(lock, [&] { return turn_ == index; });
        step();
        ++turn_;
        lock.unlock();
        bell(index + 1).notify_all();
    }

private:
    std::condition_variable& bell(std::size_t index) { return bells_[index % bells_.size()]; }

    std::mutex mutex_;
    std::vector<std::condition_variable> bells_;
    std::size_t turn_ = 0;
};

/// No exception may leave an OpenMP region, so they travel out as values.
template <typename Step>
std::exception_ptr attempt(const Step& step) {
    try {
        step();
        return nullptr;
    } catch (...) {
        return std::current_exception();
    }
}

/// Calls `prepare(chunk, buffer)` on many threads, then `deliver(buffer)` on one at a time, in the
/// order of the chunks. Each thread reuses one `Buffer`, which bounds the memory, and prepares
/// while the others deliver. The exception of the earliest chunk that throws reaches the caller.
template <typename Buffer, typename Prepare, typename Deliver>
void for_each_chunk(const ChunkPlan& plan, const Prepare& prepare, const Deliver& deliver) {
    const std::size_t chunks = plan.chunks();
    Turnstile turnstile(plan.team_size());
    std::atomic<std::size_t> next = 0;
    std::exception_ptr failure;

#pragma omp parallel num_threads(plan.team_size())
    {
        Buffer buffer;
        const bool reports = plan.progress && omp_get_thread_num() == 0;
        for (std::size_t index = next++; index < chunks; index = next++) {
            const std::exception_ptr unprepared = attempt([&] {
                if (reports)
                    plan.progress(static_cast<double>(index) / static_cast<double>(chunks));
                prepare(plan.chunk(index), buffer);
            });
            turnstile.pass(index, [&] {
                if (!failure) failure = unprepared ? unprepared : attempt([&] { deliver(buffer); });
                if (failure) next = chunks;
            });
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace dartfield::io
