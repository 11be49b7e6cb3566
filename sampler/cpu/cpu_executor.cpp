#include "sampler/cpu/cpu_executor.hpp"

#include <array>
#include <cstring>
#include <utility>

#include "dartfield/error.hpp"
#include "sampler/threads.hpp"

namespace dartfield::detail {

void CpuExecutor::begin(const Options& options) {
    threads_ = thread_count(options.threads);
    stop_ = options.stop;
}

void* CpuExecutor::lend(std::size_t bytes) {
    // The tightest block that fits. Failing that, the largest that does not is given up for a new
    // one, so the pool never holds many more blocks than were once in use together.
    Block* fitting = nullptr;
    Block* outgrown = nullptr;
    for (Block& block : blocks_) {
        if (block.is_lent || block.bytes > 4 * bytes + (1 << 16)) continue;
        if (block.bytes >= bytes) {
            if (fitting == nullptr || block.bytes < fitting->bytes) fitting = &block;
        } else if (outgrown == nullptr || block.bytes > outgrown->bytes) {
            outgrown = &block;
        }
    }
    if (fitting == nullptr) {
        fitting = outgrown != nullptr ? outgrown : &blocks_.emplace_back();
        *fitting = {};
        // A little over, since the next seed's lists will be a little longer or shorter.
        const std::size_t generous = bytes + bytes / 16;
        *fitting = {allocate_host(generous), generous, false};
    }
    fitting->is_lent = true;
    return fitting->memory.get();
}

void CpuExecutor::take_back(void* memory) noexcept {
    for (Block& block : blocks_) block.is_lent &= block.memory.get() != memory;
}

void CpuExecutor::for_each_chunk(
    std::size_t count, std::size_t length,
    const std::function<void(std::size_t, std::size_t)>& action) const {
    const std::size_t chunks = (count + length - 1) / length;
    const auto run = [&](std::size_t chunk) {
        if (!stop_.stop_requested()) action(chunk * length, std::min((chunk + 1) * length, count));
    };
    std::size_t first = 0;
    while (first < chunks && (threads_ == 1 || first + 1 == chunks || Clock::now() < alone_until_))
        run(first++);
    if (first < chunks) {
        const Clock::time_point start = Clock::now();
        Clock::rep busy = 0;
#pragma omp parallel for num_threads(threads_) schedule(dynamic) reduction(+ : busy)
        for (std::size_t chunk = first; chunk < chunks; ++chunk) {
            const Clock::time_point own_start = Clock::now();
            run(chunk);
            busy += (Clock::now() - own_start).count();
        }
        // Where other programs have the cores, every loop would wait for a thread that has none. So
        // time that was lost is followed by many times as long alone.
        const Clock::duration lost = Clock::now() - start - Clock::duration(busy);
        if (lost > std::chrono::milliseconds(1)) alone_until_ = Clock::now() + 10 * lost;
    }
    if (stop_.stop_requested()) throw Cancelled();
}

Array<Index> CpuExecutor::flagged(const std::uint8_t* flags, std::size_t count) {
    std::vector<Index> starts =
        sum_chunks<Index>(count, [flags](std::size_t index) -> Index { return flags[index]; }, 1);
    const Index total = scan_serially(starts.data(), starts.size(), Index{0});
    starts.push_back(total);
    Array<Index> indices(*this, total);
    for_each_chunk(count, chunk_length(1), [&](std::size_t begin, std::size_t /*end*/) {
        Index* next = indices.data() + starts[begin / chunk_length(1)];
        const Index* const last = indices.data() + starts[begin / chunk_length(1) + 1];
        // Without a branch: an index that is not flagged is overwritten by the next.
        for (auto index = static_cast<Index>(begin); next < last; next += flags[index++]) {
            *next = index;
        }
    });
    return indices;
}

/// A radix sort from the least digit up, in which each thread moves its own share of the list.
void CpuExecutor::sort(Array<std::uint64_t>& keys, Array<Index>& values, int bits) {
    const std::size_t count = keys.size();
    const int most_digit_bits = count < 4096 ? 8 : 11;
    const int passes = (bits + most_digit_bits - 1) / most_digit_bits;
    if (count < 2 || passes == 0) return;
    const int digit_bits = (bits + passes - 1) / passes;
    const std::size_t buckets = std::size_t{1} << digit_bits;
    const std::size_t length = std::max(count / threads_ + 1, chunk_length(1));
    const std::size_t shares = (count + length - 1) / length;

    Array<std::uint64_t> next_keys(*this, count);
    Array<Index> next_values(*this, count);
    for (int shift = 0; shift < bits; shift += digit_bits) {
        const std::uint64_t* const from = keys.data();
        std::vector<Index> places(shares * buckets);
        for_each_chunk(count, length, [&](std::size_t begin, std::size_t end) {
            Index* const own = &places[begin / length * buckets];
            for (std::size_t item = begin; item < end; ++item)
                ++own[from[item] >> shift & (buckets - 1)];
        });
        Index total = 0;
        for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
            for (std::size_t share = 0; share < shares; ++share) {
                total += std::exchange(places[share * buckets + bucket], total);
            }
        }
        for_each_chunk(count, length, [&](std::size_t begin, std::size_t end) {
            Index* const own = &places[begin / length * buckets];
            for (std::size_t item = begin; item < end; ++item) {
                const Index place = own[from[item] >> shift & (buckets - 1)]++;
                next_keys.data()[place] = from[item];
                next_values.data()[place] = values.data()[item];
            }
        });
        std::swap(keys, next_keys);
        std::swap(values, next_values);
    }
}

void CpuExecutor::run_step(LeafStep step, const FieldRound& state, std::size_t leaves) const {
    for_each_chunk(leaves, chunk_length(128), [&](std::size_t begin, std::size_t end) {
        instruction_set_.step_leaves(step, state,
                                     {static_cast<Index>(begin), static_cast<Index>(end)});
    });
}

void CpuExecutor::copy(void* to, const void* from, std::size_t bytes) const {
    for_each_chunk(bytes, 1 << 20, [&](std::size_t begin, std::size_t end) {
        std::memcpy(static_cast<std::byte*>(to) + begin,
                    static_cast<const std::byte*>(from) + begin, end - begin);
    });
}

}  // namespace dartfield::detail
