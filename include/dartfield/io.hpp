// Point files: writing data and pictures, and reading other programs' points. Link `dartfield::io`.
// docs/formats.md describes each format.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "dartfield/error.hpp"
#include "dartfield/request.hpp"

namespace dartfield::io {

/// What can be written, named by extension. `rps` holds float32 only; `svg` and `png` are pictures.
enum class Format : std::uint8_t { npy, csv, xyz, ply, rps, geojson, svg, png };

/// The path that stands for CSV on standard output.
inline constexpr std::string_view standard_output = "-";

/// The format that the extension names, in any letter case. Standard output, and a pipe or device
/// that has no extension, take CSV. Throws `InvalidRequest`, listing the valid extensions.
[[nodiscard]] Format output_format(const std::filesystem::path& path);

struct WriteOptions {
    /// The area that a picture shows. Data formats ignore it.
    Box2 box = {};
    /// The least distance between the points, which sizes a picture's dots. Pictures require it.
    double radius = 0;
    /// The most threads to use; 0 means one for each core. The bytes do not depend on it.
    int threads = 0;
    /// Called now and then on the calling thread with the share that is written, from 0 to 1. An
    /// exception that it throws ends the write and reaches the caller.
    std::function<void(double)> progress = nullptr;
};

/// One output, opened before its points exist so that a bad path is known at once.
///
/// The bytes go to a temporary file beside the target, which takes the target's name only when
/// `write` has succeeded. Until then an old file stays whole, and destroying the writer removes the
/// temporary one. Standard output, pipes and devices are written in place.
class PointWriter {
public:
    /// Throws `InvalidRequest` for an unknown extension or a place that cannot be written to, and
    /// `Error` for any other failure. Opening a named pipe waits for its reader.
    explicit PointWriter(const std::filesystem::path& path);
    PointWriter(PointWriter&& other) noexcept;
    PointWriter& operator=(PointWriter&& other) noexcept;
    PointWriter(const PointWriter&) = delete;
    PointWriter& operator=(const PointWriter&) = delete;
    ~PointWriter();

    [[nodiscard]] Format format() const;

    /// The file for a signal handler to unlink, since a signal runs no destructor. It is empty for
    /// an output that is written in place, and does not change while the writer lives.
    [[nodiscard]] const std::filesystem::path& temporary_path() const;

    /// Writes all the points, which must be finite, and puts the file in place. Call it once.
    ///
    /// Throws `InvalidRequest` for doubles in `.rps` or a picture without a valid box and radius,
    /// and `Error` if writing fails. A closed pipe and a file size limit raise SIGPIPE and SIGXFSZ
    /// as usual, so they become `Error` only in a program that ignores those signals.
    void write(std::span<const Point2<float>> points, const WriteOptions& options = {});
    void write(std::span<const Point2<double>> points, const WriteOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The points of a file, in its order. There may be none, and every coordinate is finite.
struct PointCloud {
    std::vector<Point2<double>> xy;
    /// One for each point if the file has a z column; otherwise empty.
    std::vector<double> z;
    /// Whether the file declares its coordinates as float32. Plain text declares no type.
    bool float32 = false;

    /// 2 or 3.
    [[nodiscard]] int dimension() const { return z.empty() ? 2 : 3; }
};

/// Reads a `.npy`, `.csv`, `.xyz`, `.txt`, `.ply` or `.rps` file, by its extension in any letter
/// case, on at most `threads` threads; 0 means one for each core. "-" is standard input, which like
/// a pipe that has no extension is read as text.
///
/// Throws `InvalidRequest`, naming the file and the line or point, if the file is missing,
/// malformed, cut short or ambiguous, or holds a NaN or an infinity; `OutOfMemory` if its points do
/// not fit; and `Error` if reading fails.
[[nodiscard]] PointCloud read_points(const std::filesystem::path& path, int threads = 0);

}  // namespace dartfield::io
