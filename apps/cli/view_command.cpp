#include "apps/cli/view_command.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "apps/cli/values.hpp"
#include "io/text.hpp"

namespace dartfield::cli {
namespace {

/// What comes before the first separator, and after it.
std::pair<std::string_view, std::string_view> split(std::string_view text, char separator) {
    const std::size_t at = text.find(separator);
    return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

}  // namespace

Step parse_step(std::string_view text) {
    const auto [first, second] = split(text, ':');
    const int round = io::parse<int>(first).value_or(-1);
    if (round < 0 || round > 15) throw BadValue("give a round from 0 to 15, as in 2 or 2:mark");
    return {round * Step::phases + (second.empty() ? 0 : place_among(phase_names, second))};
}

Style parse_style(std::string_view text) {
    return static_cast<Style>(place_among(style_names, text));
}

Slice parse_slice(std::string_view text) {
    const auto [first, second] = split(text, ':');
    const double share = io::parse<double>(second).value_or(-1);
    constexpr std::array<std::string_view, 3> axes{"x", "y", "z"};
    if (share >= 0 && share <= 1) return {place_among(axes, first), share};
    throw BadValue("give an axis and a share from 0 to 1, as in z:0.5");
}

std::array<int, 2> parse_window(std::string_view text) {
    const auto [width, height] = split(text, 'x');
    const std::array size{io::parse<int>(width).value_or(0), io::parse<int>(height).value_or(0)};
    if (size[0] >= 480 && size[1] >= 320 && std::ranges::max(size) <= 4096) return size;
    throw BadValue("give a size from 480x320 to 4096x4096");
}

double parse_scale(std::string_view text) {
    const double scale = io::parse<double>(text).value_or(0);
    if (scale >= 0.5 && scale <= 3) return scale;
    throw BadValue("give a number from 0.5 to 3");
}

template <std::size_t Count>
std::array<double, Count> parse_numbers(std::string_view text) {
    std::array<double, Count> numbers{};
    for (double& number : numbers) {
        const auto [first, rest] = split(text, ',');
        number = io::parse<double>(first).value_or(NAN);
        text = rest;
    }
    if (text.empty() && std::ranges::all_of(numbers, [](double one) { return std::isfinite(one); }))
        return numbers;
    throw BadValue(fmt::format("give {} finite numbers, with commas between them", Count));
}

template std::array<double, 2> parse_numbers(std::string_view);
template std::array<double, 4> parse_numbers(std::string_view);

}  // namespace dartfield::cli
