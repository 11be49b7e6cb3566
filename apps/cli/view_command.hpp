// What `dartfield-view` is told, and how the values of its own options are read and written.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "apps/cli/commands.hpp"

namespace dartfield::cli {

/// How wide a point is drawn: half its radius, its radius, or twice that.
enum class Style : std::uint8_t { dots, disks, reach };
inline constexpr std::array<std::string_view, 3> style_names{"dots", "disks", "reach"};

enum class Phase : std::uint8_t { list, throw_darts, resolve, mark };
inline constexpr std::array<std::string_view, 4> phase_names{"list", "throw", "resolve", "mark"};

/// A moment in the engine's loop.
struct Step {
    static constexpr int phases = phase_names.size();

    /// Counts phases from the start of round 0.
    int number = 0;

    [[nodiscard]] int round() const { return number / phases; }
    [[nodiscard]] Phase phase() const { return static_cast<Phase>(number % phases); }
    friend bool operator==(Step, Step) = default;
};

struct Slice {
    int axis = 2;
    /// Of the domain that is left, from its low side.
    double share = 1;

    friend bool operator==(Slice, Slice) = default;
};

struct ViewCommand {
    std::optional<std::filesystem::path> file;
    SampleCommand sampling;
    std::optional<std::filesystem::path> cloud;
    std::optional<std::uint64_t> prefix;
    std::optional<Step> step;
    std::optional<Style> style;
    std::optional<std::array<double, 4>> look;
    std::optional<std::array<double, 2>> orbit;
    std::optional<Slice> slice;
    bool analysis = false;
    std::array<int, 2> window{1280, 800};
    std::optional<double> scale;
    std::optional<std::filesystem::path> screenshot;
    bool bench = false;
};

// Each takes the whole text or throws `BadValue`.

/// "2", or "2:mark".
[[nodiscard]] Step parse_step(std::string_view text);
[[nodiscard]] Style parse_style(std::string_view text);
/// "z:0.5".
[[nodiscard]] Slice parse_slice(std::string_view text);
/// "1280x800".
[[nodiscard]] std::array<int, 2> parse_window(std::string_view text);
[[nodiscard]] double parse_scale(std::string_view text);
/// Two or four finite numbers, with commas between them.
template <std::size_t Count>
[[nodiscard]] std::array<double, Count> parse_numbers(std::string_view text);

}  // namespace dartfield::cli
