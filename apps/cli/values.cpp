#include "apps/cli/values.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>
#include <optional>
#include <vector>

#include "io/text.hpp"

namespace dartfield::cli {
namespace {

template <typename Enum>
Enum parse_choice(std::string_view text, std::initializer_list<Enum> choices) {
    std::vector<std::string_view> names;
    names.reserve(choices.size());
    for (const Enum choice : choices) names.push_back(name(choice));
    return choices.begin()[place_among(names, text)];
}

}  // namespace

int place_among(std::span<const std::string_view> names, std::string_view text) {
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) throw BadValue(fmt::format("give one of {}", fmt::join(names, ", ")));
    return static_cast<int>(found - names.begin());
}

bool is_number(std::string_view text) {
    return io::parse<double>(text).has_value();
}

double parse_positive(std::string_view text) {
    const double number = io::parse<double>(text).value_or(0);
    if (std::isfinite(number) && number > 0) return number;
    throw BadValue("give a finite number above 0");
}

double parse_distance(std::string_view text) {
    const double number = io::parse<double>(text).value_or(-1);
    if (std::isfinite(number) && number >= 0) return number;
    throw BadValue("give a finite number, 0 or more");
}

std::uint64_t parse_count(std::string_view text) {
    // A double holds every whole number in this range exactly.
    const double number = io::parse<double>(text).value_or(0);
    if (number >= 1 && number <= 1e15 && number == std::floor(number)) {
        return static_cast<std::uint64_t>(number);
    }
    throw BadValue("give a whole number from 1 to 1e15, such as 4000 or 1e6");
}

Class parse_class(std::string_view text) try {
    const std::size_t colon = text.find(':');
    Class parsed{.radius = parse_positive(text.substr(0, colon))};
    if (colon != std::string_view::npos) parsed.count = parse_count(text.substr(colon + 1));
    return parsed;
} catch (const BadValue&) {
    throw BadValue("give R or R:N, a radius above 0 and a whole count of 1 or more, as in 2.5:1e3");
}

std::uint64_t parse_seed(std::string_view text) {
    if (const auto seed = io::parse<std::uint64_t>(text)) return *seed;
    throw BadValue(fmt::format("give a whole number from 0 to {}, in digits",
                               std::numeric_limits<std::uint64_t>::max()));
}

int parse_threads(std::string_view text) {
    constexpr int most_threads = 4096;
    const int threads = io::parse<int>(text).value_or(-1);
    if (threads >= 0 && threads <= most_threads) return threads;
    throw BadValue(fmt::format("give a whole number up to {}, or 0 for all cores", most_threads));
}

int parse_device(std::string_view text) {
    const int device = io::parse<int>(text).value_or(-1);
    if (device >= 0) return device;
    throw BadValue("give the number of a CUDA device, from 0");
}

Boundary parse_boundary(std::string_view text) {
    return parse_choice(text, {Boundary::hard, Boundary::periodic, Boundary::open});
}

Backend parse_backend(std::string_view text) {
    return parse_choice(text, {Backend::automatic, Backend::cuda, Backend::cpu, Backend::raster});
}

Dtype parse_dtype(std::string_view text) {
    return parse_choice(text, {Dtype::f64, Dtype::f32});
}

double parse_cutoff(std::string_view text) {
    const double cutoff = io::parse<double>(text).value_or(-1);
    if (cutoff >= 0 && cutoff < 1) return cutoff;
    throw BadValue("give a darkness of 0 or more and less than 1, such as 0.05");
}

int parse_passes(std::string_view text) {
    const int passes = io::parse<int>(text).value_or(-1);
    if (passes >= 0 && passes <= max_relax) return passes;
    throw BadValue(fmt::format("give a whole number from 0 to {}", max_relax));
}

int parse_pixels(std::string_view text) {
    if (const auto pixels = io::parse<int>(text)) return *pixels;
    throw BadValue("give a whole number of pixels, such as 256");
}

io::Length parse_dot(std::string_view text) {
    // A bare 0.4 is meant as millimetres as often as not, and as pixels would be millions of dots.
    const auto length = io::parse_length(text);
    if (length && text.ends_with(name(length->unit))) return *length;
    throw BadValue("give a length above 0 in mm, cm, in, pt or px, such as 0.4mm");
}

Size parse_size(std::string_view text) {
    if (const auto width = io::parse_length(text)) return {width, std::nullopt};
    // An x may also be the end of "px", so each is tried.
    for (auto cross = text.find('x'); cross != std::string_view::npos;
         cross = text.find('x', cross + 1)) {
        const auto height = io::parse_length(text.substr(cross + 1));
        if (!height) continue;
        const auto width = io::parse_length(text.substr(0, cross), height->unit);
        if (width || cross == 0) return {width, height};
    }
    throw BadValue("give W, xH or WxH above 0 in mm, cm, in, pt or px, such as 210mm or 210x297mm");
}

AnyBox parse_box(std::span<const std::string> words, bool allows_3d) {
    const auto number = [&](std::size_t index) { return *io::parse<double>(words[index]); };
    if (std::ranges::all_of(words, is_number)) {
        if (words.size() == 4) return Box2{{number(0), number(1)}, {number(2), number(3)}};
        if (words.size() == 6 && allows_3d) {
            return Box3{{number(0), number(1), number(2)}, {number(3), number(4), number(5)}};
        }
    }
    throw BadValue(allows_3d ? "give four numbers, X0 Y0 X1 Y1, or six, X0 Y0 Z0 X1 Y1 Z1"
                             : "this command works only in 2D; give four numbers, X0 Y0 X1 Y1");
}

std::string_view name(Dtype dtype) {
    return dtype == Dtype::f32 ? "f32" : "f64";
}

}  // namespace dartfield::cli
