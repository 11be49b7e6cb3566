// What a backend provides: it solves the tiles of a batch and packs their points.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "dartfield/error.hpp"
#include "sampler/tiles/tile.hpp"

namespace dartfield::detail {

/// Where points go. An engine counts points that do not fit, but does not write them.
struct Destination {
    void* data = nullptr;
    std::uint64_t capacity = 0;
    Precision precision = Precision::float64;
    bool on_device = false;

    /// The room for the first `count` points.
    [[nodiscard]] Destination first(std::uint64_t count) const {
        return {data, count < capacity ? count : capacity, precision, on_device};
    }

    /// The room that is left after `count` points.
    [[nodiscard]] Destination after(std::uint64_t count) const {
        const std::uint64_t used = first(count).capacity;
        return {static_cast<std::byte*>(data) + used * point_bytes(precision), capacity - used,
                precision, on_device};
    }
};

class Engine {
public:
    Engine() = default;
    Engine(const Engine&) = delete;
    Engine(Engine&&) = delete;
    Engine& operator=(const Engine&) = delete;
    Engine& operator=(Engine&&) = delete;
    virtual ~Engine() = default;

    /// Sets the most host threads to use from now on.
    void use_threads(int threads) { threads_ = threads; }
    [[nodiscard]] int threads() const { return threads_; }

    /// Sets what may end work in the middle of a batch.
    void watch(std::stop_token stop) { stop_ = std::move(stop); }
    void throw_if_stopped() const {
        if (stop_.stop_requested()) throw Cancelled();
    }

    /// The hardware that it runs on.
    [[nodiscard]] virtual std::string description() const = 0;
    /// The CUDA device whose memory it works in, if not the host's.
    [[nodiscard]] virtual std::optional<int> device() const = 0;
    [[nodiscard]] virtual TileLimits tile_limits() const = 0;
    /// The most cells in a batch. It bounds the working memory.
    [[nodiscard]] virtual int batch_cells(const Destination& destination) const = 0;

    /// Sends the batch's points to the front of `destination`, adds its late points to `late` in
    /// any order, and returns how many it sent. If the tiles disagree it returns nothing and
    /// leaves `late` alone. Points may still be on their way until `flush`.
    [[nodiscard]] virtual std::optional<std::uint64_t> run(const Task& task,
                                                           const Destination& destination,
                                                           std::vector<LatePoint>& late) = 0;
    /// Waits for every point to arrive.
    virtual void flush() = 0;
    /// Forgets points that are on their way: their destination may be about to disappear.
    virtual void abandon() noexcept = 0;

    /// Copies finished points from the host to the front of `destination`, and waits.
    virtual void copy(std::span<const std::byte> points, const Destination& destination) = 0;

private:
    int threads_ = 1;
    std::stop_token stop_;
};

}  // namespace dartfield::detail
