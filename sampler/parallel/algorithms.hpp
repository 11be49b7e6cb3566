// Whole-array operations, for algorithms that are written once for the host and the device.
//
// An executor is a `Pool` that also supplies:
//
//     is_device, run_length
//     for_each(count, action, weight)   `action(index)` in any order; `weight` is its rough cost
//     sum<Total>(count, term)           the `+` of every `term(index)`, in any order
//     scan(values, count)               an exclusive prefix sum in place; returns the total
//     flagged(flags, count)             the indices of the flags that are set, rising
//     sort(keys, values, bits)          stable, by the keys' low bits
//     copy(to, from, bytes)             between its memory and the host's, either way; it waits
//     import(map, storage)              the map, in its own memory
//     import(data, bytes, memory, name, storage)   the same for any of the caller's arrays
//     run_step(step, state, leaves)     one step of a round of a field
//     wait()                            for everything that has been queued
//
// Results never depend on the order of work: sums are of whole numbers, and lists are counted,
// scanned and then written.
#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

#include "sampler/parallel/array.hpp"
#include "sampler/pattern/rule.hpp"

namespace dartfield::detail {

template <typename Value, typename Executor>
Array<Value> upload(Executor& executor, std::span<const Value> values) {
    Array<Value> copy(executor, values.size());
    executor.copy(copy.data(), values.data(), values.size_bytes());
    return copy;
}

/// One value from the executor's memory.
template <typename Value, typename Executor>
Value fetch(Executor& executor, const Value* there) {
    Value here{};
    executor.copy(&here, there, sizeof here);
    return here;
}

template <typename Value, typename Executor>
void set_all(Executor& executor, Value* values, std::size_t count, Value value) {
    executor.for_each(count, [=] DARTFIELD_KERNEL(std::size_t index) { values[index] = value; });
}

/// The indices under `count` that pass a test, rising.
template <typename Executor, typename Test>
Array<Index> select(Executor& executor, std::size_t count, Test passes, int weight = 1) {
    const Array<std::uint8_t> flags(executor, count);
    executor.for_each(
        count,
        [=, flags = flags.data()] DARTFIELD_KERNEL(Index index) {
            flags[index] = passes(index) ? 1 : 0;
        },
        weight);
    return executor.flagged(flags.data(), count);
}

/// The values at `indices`, in that order.
template <typename Value, typename Executor>
Array<Value> gather(Executor& executor, const Value* values, const Array<Index>& indices) {
    Array<Value> gathered(executor, indices.size());
    executor.for_each(indices.size(),
                      [=, from = indices.data(), to = gathered.data()] DARTFIELD_KERNEL(
                          Index index) { to[index] = values[from[index]]; });
    return gathered;
}

/// Where the items of each source start in a list of all of them. `starts` ends with the total.
struct Tally {
    Array<std::uint64_t> starts;
    std::uint64_t total = 0;
};

template <typename Executor, typename Count>
Tally tally(Executor& executor, std::size_t sources, Count count_of, int weight = 1) {
    Tally result{.starts = {executor, sources + 1}};
    executor.for_each(
        sources + 1,
        [=, starts = result.starts.data()] DARTFIELD_KERNEL(Index index) {
            starts[index] = index < sources ? count_of(index) : 0;
        },
        weight);
    result.total = executor.scan(result.starts.data(), sources + 1);
    return result;
}

/// Cuts the rows of a grid into runs: long ones for a core, and short ones for a GPU's thread.
struct Runs {
    int width;
    int height;
    int length;

    struct Run {
        int y;
        int begin;
        int end;
    };

    [[nodiscard]] DARTFIELD_RULE Index per_row() const { return (width + length - 1) / length; }
    [[nodiscard]] std::size_t size() const { return std::size_t{per_row()} * height; }
    [[nodiscard]] int weight() const { return std::min(width, length); }

    DARTFIELD_RULE Run operator[](Index index) const {
        const int begin = static_cast<int>(index % per_row()) * length;
        return {static_cast<int>(index / per_row()), begin, std::min(begin + length, width)};
    }
};

/// Calls `action(x, y)` for every place of a grid.
template <typename Executor, typename Action>
void for_each_place(Executor& executor, int width, int height, Action action, int weight = 1) {
    const Runs runs{width, height, std::max(Executor::run_length / weight, 1)};
    executor.for_each(
        runs.size(),
        [=] DARTFIELD_KERNEL(Index index) {
            const Runs::Run run = runs[index];
            for (int x = run.begin; x < run.end; ++x) action(x, run.y);
        },
        runs.weight() * weight);
}

/// Calls `action(begin, end)` for bands of columns, which an action can walk row by row.
template <typename Executor, typename Action>
void for_each_band(Executor& executor, int width, int height, Action action) {
    const Runs bands{width, 1, Executor::is_device ? 1 : 256};
    executor.for_each(
        bands.size(),
        [=] DARTFIELD_KERNEL(Index index) { action(bands[index].begin, bands[index].end); },
        bands.weight() * height);
}

/// Relaxed atomics, on either side.
DARTFIELD_RULE Index exchange(Index& word, Index value) {
#ifdef __CUDA_ARCH__
    return atomicExch(&word, value);
#else
    return std::atomic_ref(word).exchange(value, std::memory_order_relaxed);
#endif
}

/// Returns what was there before.
template <typename Value>
DARTFIELD_RULE Value add_shared(Value& word, Value more) {
#ifdef __CUDA_ARCH__
    using Word = std::conditional_t<sizeof(Value) == 8, unsigned long long, Value>;
    return atomicAdd(reinterpret_cast<Word*>(&word), more);
#else
    return std::atomic_ref(word).fetch_add(more, std::memory_order_relaxed);
#endif
}

template <typename Value>
DARTFIELD_RULE Value load_shared(Value& word) {
#ifdef __CUDA_ARCH__
    return *static_cast<volatile Value*>(&word);
#else
    return std::atomic_ref(word).load(std::memory_order_relaxed);
#endif
}

template <typename Value>
DARTFIELD_RULE void store_shared(Value& word, Value value) {
#ifdef __CUDA_ARCH__
    *static_cast<volatile Value*>(&word) = value;
#else
    std::atomic_ref(word).store(value, std::memory_order_relaxed);
#endif
}

DARTFIELD_RULE int lowest_bit(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
    return __ffsll(static_cast<long long>(bits)) - 1;
#else
    return std::countr_zero(bits);
#endif
}

DARTFIELD_RULE int count_bits(std::uint64_t bits) {
#ifdef __CUDA_ARCH__
    return __popcll(bits);
#else
    return std::popcount(bits);
#endif
}

/// The whole part of the base-2 logarithm of a normal, positive number.
DARTFIELD_RULE int octave_of(float value) {
    return (std::bit_cast<int>(value) >> 23) - 127;
}

}  // namespace dartfield::detail
