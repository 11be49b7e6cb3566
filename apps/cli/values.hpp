// Reads the values of options. CLI11's own conversions wrap negative seeds, read 010 as octal and
// do not say what they wanted.
//
// Each `parse_` function takes the whole text or throws `BadValue`.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

#include "apps/cli/commands.hpp"

namespace dartfield::cli {

/// Its message is the remedy alone; the caller knows the option and the text.
class BadValue : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Which of the names the text is. Throws `BadValue`, listing them, if it is none.
[[nodiscard]] int place_among(std::span<const std::string_view> names, std::string_view text);

[[nodiscard]] bool is_number(std::string_view text);

/// Finite and above 0.
[[nodiscard]] double parse_positive(std::string_view text);
/// Finite, and 0 or more.
[[nodiscard]] double parse_distance(std::string_view text);
/// At least 1, as digits or with an exponent.
[[nodiscard]] std::uint64_t parse_count(std::string_view text);
/// "R", or "R:N".
[[nodiscard]] Class parse_class(std::string_view text);
[[nodiscard]] std::uint64_t parse_seed(std::string_view text);
[[nodiscard]] int parse_threads(std::string_view text);
[[nodiscard]] int parse_device(std::string_view text);
[[nodiscard]] Boundary parse_boundary(std::string_view text);
[[nodiscard]] Backend parse_backend(std::string_view text);
[[nodiscard]] Dtype parse_dtype(std::string_view text);
/// From 0 up to 1.
[[nodiscard]] double parse_cutoff(std::string_view text);
[[nodiscard]] int parse_passes(std::string_view text);
/// Whole. Its range is for the library to judge.
[[nodiscard]] int parse_pixels(std::string_view text);
[[nodiscard]] io::Length parse_dot(std::string_view text);

/// A width and a height, of which one may be left out.
using Size = std::pair<std::optional<io::Length>, std::optional<io::Length>>;
/// "210mm", "x297mm" or "210x297mm".
[[nodiscard]] Size parse_size(std::string_view text);

/// Four numbers, or six if `allows_3d`. Whether they enclose anything is for the library to say.
[[nodiscard]] AnyBox parse_box(std::span<const std::string> words, bool allows_3d);

/// The word that `--dtype` takes.
[[nodiscard]] std::string_view name(Dtype dtype);

}  // namespace dartfield::cli
