// What the window shows, and the work that goes on beside it. Only the window's thread calls it.
#pragma once

#include <exception>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "apps/view/look.hpp"
#include "apps/view/work/producer.hpp"
#include "apps/view/work/worker.hpp"

namespace dartfield::view {

struct Notice {
    std::string text;
    /// Set for a failure.
    std::exception_ptr error{};
};

/// Without these, all work is done at once on the caller's thread.
struct Threads {
    /// Makes a context current that shares the window's objects.
    Worker::Setting with_context;
    /// Makes the window draw a frame. Any thread may call it.
    std::function<void()> wake;
};

class Session {
public:
    Session(const cli::ViewCommand& command, const Threads& threads);

    /// Whoever changes the request calls `resample`.
    Request request;
    Look look;
    bool wants_analysis = false;
    std::optional<Notice> notice;

    void resample() { is_stale_ = true; }
    void open(const std::filesystem::path& file);
    /// For a change to the request's files.
    void reload();
    void fit_camera();
    void zoom(Pixels about, double factor);
    void export_to(const std::filesystem::path& path);
    /// Runs it, and shows any failure as a notice.
    void attempt(const std::function<void()>& action);

    /// Each frame takes in the work that has ended, and then starts what its controls have asked
    /// for.
    void update();
    void start_work();
    /// Whether anything is still to come, without more from the user.
    [[nodiscard]] bool is_busy();
    [[nodiscard]] bool is_exporting() { return exporting_.is_busy(); }
    [[nodiscard]] bool is_sampling() const { return is_stale_ || answered_ != asked_; }

    /// The last that was good; null before the first.
    [[nodiscard]] const std::shared_ptr<const Scene>& scene() const { return scene_; }
    [[nodiscard]] std::uint64_t shown_count() const;
    /// They may be of an earlier scene.
    [[nodiscard]] const std::shared_ptr<const Figures>& figures() const { return figures_; }
    [[nodiscard]] bool has_fresh_figures() const { return figures_subject_ == subject(); }
    /// 0 without a recording.
    [[nodiscard]] int step_count() const;

private:
    /// What figures are of.
    struct Subject {
        int scene = 0;
        std::uint64_t count = 0;
        bool has_analysis = false;

        friend bool operator==(const Subject&, const Subject&) = default;
    };
    using Reply = std::function<void()>;

    [[nodiscard]] Subject subject() const { return {scenes_shown_, shown_count(), wants_analysis}; }
    /// A job whose reply, or `on_failure`, is called on the window's thread.
    [[nodiscard]] Worker::Job job(std::function<Reply(const std::stop_token&)> work,
                                  Reply on_failure);
    void post_sampling();
    void post_measuring();
    void show(const std::shared_ptr<const Scene>& scene, bool is_newest);
    void look_as_told(const cli::ViewCommand& command);
    void fall_back();
    [[nodiscard]] bool is_endless() const;
    void follow_camera();

    /// Until the first scene has been shown.
    std::optional<cli::ViewCommand> opening_;
    bool is_interactive_;
    bool is_stale_ = true;
    /// What the last window on an endless pattern was chosen for.
    std::optional<std::pair<Camera, double>> followed_;
    int asked_ = 0;
    int answered_ = 0;
    int revisions_ = 0;
    int scenes_shown_ = 0;
    std::shared_ptr<const Scene> scene_;
    std::shared_ptr<const Figures> figures_;
    Subject figures_subject_;
    /// Figures wait for a pause, so that they take nothing from a drag.
    Subject last_subject_;
    std::optional<Worker::Clock::time_point> measure_at_;

    std::mutex mutex_;
    std::vector<Reply> replies_;
    /// Only the sampling thread touches it.
    std::optional<Producer> producer_;
    Worker sampling_;
    Worker exporting_;
};

}  // namespace dartfield::view
