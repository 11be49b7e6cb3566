#include "apps/cli/progress_line.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <string>

#include "apps/cli/output.hpp"

namespace dartfield::cli {

using namespace std::chrono_literals;

ProgressLine::ProgressLine(const char* stage) : stage_(stage) {
    if (isatty(STDERR_FILENO) == 0) return;
    painter_ = std::jthread([this](const std::stop_token& stop) { paint(stop); });
}

void ProgressLine::begin(const char* stage) {
    share_ = 0;
    stage_ = stage;
}

std::function<void(double)> ProgressLine::callback() {
    return [this](double share) { share_ = share; };
}

void ProgressLine::paint(const std::stop_token& stop) const {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any alarm;
    const auto sleep = [&](std::chrono::milliseconds time) {
        return !alarm.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
    };

    // Padding overwrites the last text on any terminal, with no escape codes.
    constexpr int width = 32;
    const auto start = std::chrono::steady_clock::now();
    if (!sleep(1s)) return;
    do {
        const double share = share_;
        const std::string percent = share > 0 ? fmt::format(" {:.0f}%", 100 * share) : "";
        const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
        const std::string text = fmt::format("{}{} ({} s)", stage_.load(), percent, seconds);
        print_aside(fmt::format("\r{:{}}", text, width));
    } while (sleep(100ms));
    print_aside(fmt::format("\r{:{}}\r", "", width));
}

}  // namespace dartfield::cli
