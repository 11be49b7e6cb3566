// A thread that works beside the window, on the newest job that it has been given.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>
#include <optional>
#include <stop_token>
#include <thread>

namespace dartfield::view {

class Worker {
public:
    using Clock = std::chrono::steady_clock;

    struct Job {
        /// It must not throw.
        std::function<void(std::stop_token)> run;
        /// For so long, a newer job waits for this one rather than stopping it. Otherwise a drag,
        /// which brings a new job every frame, would never show a result.
        Clock::duration grace{};
    };

    /// Calls `serve` once, on the new thread, with whatever that needs around it.
    using Setting = std::function<void(const std::function<void()>& serve)>;

    /// Without a setting there is no thread, and `post` does the job itself. `wake` is called when
    /// one has ended.
    Worker(const Setting& setting, std::function<void()> wake);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// It takes the place of any that is waiting.
    void post(Job job);
    /// Also stops a job that has outlasted its grace, if another is waiting.
    [[nodiscard]] bool is_busy();
    /// Until there is no job, or the time is up.
    void wait(Clock::duration most);

private:
    void serve();

    std::function<void()> wake_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::optional<Job> waiting_;
    /// Set while a job runs.
    std::optional<Clock::time_point> safe_until_;
    std::stop_source stop_;
    bool is_closing_ = false;
    std::jthread thread_;
};

}  // namespace dartfield::view
