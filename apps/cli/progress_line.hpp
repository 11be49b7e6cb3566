// Shows that long work is going on.
#pragma once

#include <atomic>
#include <functional>
#include <stop_token>
#include <thread>

namespace dartfield::cli {

/// One line on standard error, which appears after a second and is wiped by `finish` or the
/// destructor. Unless standard error is a terminal it prints nothing and starts no thread.
class ProgressLine {
public:
    /// `stage` is a literal that says what is going on, such as "sampling".
    explicit ProgressLine(const char* stage);

    /// Moves on to the next stage.
    void begin(const char* stage);

    /// For the `progress` option of a call that ends before this object does.
    [[nodiscard]] std::function<void(double)> callback();

    void finish() { painter_ = {}; }

private:
    void paint(const std::stop_token& stop) const;

    std::atomic<const char*> stage_;
    /// 0 until the stage reports; some never do.
    std::atomic<double> share_ = 0;
    /// A thread of its own keeps the clock running between reports. It is the last member so that
    /// it ends first.
    std::jthread painter_;
};

}  // namespace dartfield::cli
