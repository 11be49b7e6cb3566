#include "apps/view/work/worker.hpp"

#include <utility>

namespace dartfield::view {

Worker::Worker(const Setting& setting, std::function<void()> wake) : wake_(std::move(wake)) {
    if (setting) thread_ = std::jthread([this, setting] { setting([this] { serve(); }); });
}

Worker::~Worker() {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
    stop_.request_stop();
    changed_.notify_all();
}

void Worker::post(Job job) {
    if (!thread_.joinable()) {
        job.run({});
        return;
    }
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = std::move(job);
    }
    changed_.notify_all();
    static_cast<void>(is_busy());
}

bool Worker::is_busy() {
    const std::scoped_lock lock(mutex_);
    if (waiting_ && safe_until_ && Clock::now() >= *safe_until_) stop_.request_stop();
    return waiting_ || safe_until_;
}

void Worker::wait(Clock::duration most) {
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, most, [&] { return !waiting_ && !safe_until_; });
}

void Worker::serve() {
    std::unique_lock lock(mutex_);
    for (;;) {
        changed_.wait(lock, [&] { return is_closing_ || waiting_; });
        if (is_closing_) return;
        Job job = *std::exchange(waiting_, std::nullopt);
        stop_ = {};
        safe_until_ = Clock::now() + job.grace;
        std::stop_token stop = stop_.get_token();
        lock.unlock();
        std::exchange(job.run, nullptr)(std::move(stop));
        lock.lock();
        safe_until_.reset();
        changed_.notify_all();
        wake_();
    }
}

}  // namespace dartfield::view
