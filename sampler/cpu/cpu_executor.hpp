// The executor that works in host memory, on OpenMP threads. parallel/algorithms.hpp has its
// contract.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <string>
#include <vector>

#include "dartfield/request.hpp"
#include "sampler/cpu/instruction_sets.hpp"
#include "sampler/host_memory.hpp"
#include "sampler/parallel/array.hpp"

namespace dartfield::detail {

class CpuExecutor final : public Pool {
public:
    static constexpr bool is_device = false;
    static constexpr int run_length = 1024;

    explicit CpuExecutor(cpu::InstructionSet instruction_set = cpu::instruction_sets().front())
        : instruction_set_(instruction_set) {}

    /// Takes the threads and the stop token of the call that follows.
    void begin(const Options& options);

    [[nodiscard]] const cpu::InstructionSet& instruction_set() const { return instruction_set_; }

    [[nodiscard]] void* lend(std::size_t bytes) override;
    void take_back(void* memory) noexcept override;

    /// Calls `action(begin, end)` for consecutive chunks of `length` items, which must not throw.
    /// Throws `Cancelled` if a stop is requested meanwhile.
    void for_each_chunk(std::size_t count, std::size_t length,
                        const std::function<void(std::size_t, std::size_t)>& action) const;

    /// Long enough to hide the cost of handing it to a thread.
    [[nodiscard]] static std::size_t chunk_length(int weight) {
        return std::max((1 << 15) / weight, 1);
    }

    template <typename Action>
    void for_each(std::size_t count, Action action, int weight = 1) const {
        for_each_chunk(count, chunk_length(weight), [&](std::size_t begin, std::size_t end) {
            // A copy of its own, which no store of the action can be taken to change.
            const Action own = action;
            for (std::size_t index = begin; index < end; ++index) call(own, index);
        });
    }

    template <typename Total, typename Term>
    [[nodiscard]] Total sum(std::size_t count, Term term, int weight = 1) const {
        Total total{};
        for (const Total& part : sum_chunks<Total>(count, term, weight)) total = total + part;
        return total;
    }

    template <typename Total>
    Total scan(Total* values, std::size_t count) const {
        std::vector<Total> starts =
            sum_chunks<Total>(count, [values](std::size_t index) { return values[index]; }, 1);
        const Total total = scan_serially(starts.data(), starts.size(), Total{});
        for_each_chunk(count, chunk_length(1), [&](std::size_t begin, std::size_t end) {
            scan_serially(values + begin, end - begin, starts[begin / chunk_length(1)]);
        });
        return total;
    }

    [[nodiscard]] Array<Index> flagged(const std::uint8_t* flags, std::size_t count);
    void sort(Array<std::uint64_t>& keys, Array<Index>& values, int bits);
    void copy(void* to, const void* from, std::size_t bytes) const;
    [[nodiscard]] static Map import(const Map& map, Array<std::byte>& /*storage*/) { return map; }
    [[nodiscard]] static const void* import(const void* data, std::size_t /*bytes*/,
                                            Memory /*memory*/, const std::string& /*name*/,
                                            Array<std::byte>& /*storage*/) {
        return data;
    }
    void wait() const {}
    void run_step(LeafStep step, const FieldRound& state, std::size_t leaves) const;

private:
    /// Most actions take an `Index`, and the few that walk longer arrays a `std::size_t`.
    template <typename Action>
    static auto call(const Action& action, std::size_t index) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
        return action(index);
#pragma GCC diagnostic pop
    }

    template <typename Total, typename Term>
    [[nodiscard]] std::vector<Total> sum_chunks(std::size_t count, Term term, int weight) const {
        const std::size_t length = chunk_length(weight);
        std::vector<Total> sums((count + length - 1) / length);
        for_each_chunk(count, length, [&](std::size_t begin, std::size_t end) {
            Total total{};
            for (std::size_t index = begin; index < end; ++index) total = total + call(term, index);
            sums[begin / length] = total;
        });
        return sums;
    }

    template <typename Total>
    static Total scan_serially(Total* values, std::size_t count, Total total) {
        for (std::size_t index = 0; index < count; ++index) {
            const Total value = values[index];
            values[index] = total;
            total = total + value;
        }
        return total;
    }

    using Clock = std::chrono::steady_clock;

    struct Block {
        HostMemory memory;
        std::size_t bytes;
        bool is_lent;
    };

    cpu::InstructionSet instruction_set_;
    std::vector<Block> blocks_;
    int threads_ = 1;
    std::stop_token stop_;
    mutable Clock::time_point alone_until_;
};

}  // namespace dartfield::detail
