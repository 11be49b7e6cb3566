// `--bench`: moves the radius a little every frame, as a hand would, and times what follows.
#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <vector>

#include "apps/cli/output.hpp"
#include "apps/view/actions.hpp"

namespace dartfield::view {

class DragTimer {
public:
    /// Call it before each frame. Returns false, having printed the times, when they are taken.
    bool drag(Actions& actions) {
        const Session& session = actions.session;
        if (session.notice && session.notice->error) std::rethrow_exception(session.notice->error);
        if (!session.scene()) return true;
        if (radius_ == 0) radius_ = session.scene()->summary.radius;
        if (std::exchange(last_, session.scene()) != session.scene())
            seconds_.push_back(last_->seconds);
        // The first few compile shaders and make buffers.
        if (seconds_.size() <= warm_up) start_ = Actions::Clock::now();
        const double elapsed =
            std::chrono::duration<double>(Actions::Clock::now() - start_).count();
        if (elapsed < 3) {
            actions.set_radius(radius_ * (1 + 0.02 * std::sin(++frames_ / 10.0)));
            return true;
        }
        seconds_.erase(seconds_.begin(), seconds_.begin() + warm_up);
        std::ranges::sort(seconds_);
        cli::print(
            fmt::format("{} points on {} and {}: {:.1f} new pictures a second; sampling and "
                        "hand-over take {}\n",
                        cli::count_text(last_->summary.count), name(last_->summary.backend),
                        detail::gl::renderer_name(), static_cast<double>(seconds_.size()) / elapsed,
                        cli::duration_text(seconds_[seconds_.size() / 2])));
        return false;
    }

private:
    static constexpr int warm_up = 4;

    double radius_ = 0;
    int frames_ = 0;
    std::shared_ptr<const Scene> last_;
    std::vector<double> seconds_;
    Actions::Clock::time_point start_;
};

}  // namespace dartfield::view
