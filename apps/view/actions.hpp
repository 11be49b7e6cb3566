// What a user can do, whether by a control or by its key.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "apps/view/session.hpp"

namespace dartfield::view {

enum class Tool : std::uint8_t { move, density, mask };

class Actions {
public:
    using Clock = std::chrono::steady_clock;

    Actions(Session& its_session, const cli::ViewCommand& command)
        : session(its_session), export_name(command.sampling.output.value_or("points.csv")) {}

    Session& session;
    std::string export_name;
    /// The brush's radius in the window's units, and the density that it leaves.
    float brush_radius = 40;
    float brush_density = 1;
    bool is_playing = false;
    bool wants_screenshot = false;

    void set_radius(double radius);
    void set_count(std::uint64_t count);
    /// Multiplies the spacing, whether a radius or a count sets it.
    void scale_spacing(double factor);
    void set_seed(std::uint64_t seed);
    void set_boundary(Boundary boundary);
    /// The next that the domain can have.
    void next_boundary();
    void set_progressive(bool is_on);
    void set_solid(bool is_solid);

    [[nodiscard]] bool can_paint() const;
    [[nodiscard]] Tool tool() const { return can_paint() ? tool_ : Tool::move; }
    void choose(Tool tool) { tool_ = tool; }
    /// Between two pixels of the canvas.
    void paint(Pixels from, Pixels to, bool is_reversed);
    void clear_paint();

    void show_rounds(bool is_on);
    void step_by(int steps);
    void toggle_playing();
    /// Takes a step if one is due.
    void play();

    /// A file that exists is replaced only on the second call.
    void export_points();
    [[nodiscard]] bool would_replace() const { return warned_of_ == export_name; }
    /// Ends painting, and takes back any notice or question.
    void escape();
    void copy_sample_command();
    void copy_view_command();

private:
    void copy(const std::function<std::string()>& make_text);

    Tool tool_ = Tool::move;
    Clock::time_point next_step_;
    std::optional<std::string> warned_of_;
};

/// To three digits, so that it is short to read and to type again.
[[nodiscard]] double rounded(double value);

/// The power of the radius that the count goes as.
[[nodiscard]] int dimension_of(const Scene& scene);

}  // namespace dartfield::view
