// Dartfield with OpenGL: the raster backend, maps from textures and pixel buffers, and sampling
// into a vertex buffer. Link `dartfield::gl`. All need OpenGL 4.5, and leave the caller's GL state
// as they found it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "dartfield/dartfield.hpp"

namespace dartfield::gl {

/// Where the raster backend draws.
enum class Context : std::uint8_t {
    /// In an EGL context of the sampler's own, which needs no display.
    headless,
    /// In the one that is current at the first raster call. It must be current at later ones, and
    /// when the sampler is destroyed; otherwise the sampler's GL objects last until it ends.
    current,
};

/// A sampler that has `Backend::raster` too. It touches GL only when that backend is asked for,
/// and throws `BackendUnavailable` then if there is no context or it is too old.
[[nodiscard]] Sampler make_sampler(Context context = Context::headless);

/// Tries `cuda`, `cpu` and `raster`: headless, or failing that in the current context.
[[nodiscard]] std::vector<BackendStatus> backends();

/// One round of dart throwing. docs/method.md explains its words.
struct RecordedRound {
    /// Of a pixel.
    Point2<double> sides{};
    /// The centres of the pixels on the empty list that it starts from.
    std::vector<Point2<double>> pixels{};
    /// Their darts, but for those that fall outside the domain or on the coverage.
    std::vector<Point2<double>> darts{};
    /// The darts that became points.
    std::vector<Point2<double>> kept{};
};

struct Recording {
    double radius = 0;
    std::vector<RecordedRound> rounds{};
    /// The coverage texture, from its lowest row up, and the area that it lies over. A texel has
    /// the round after which it was marked, or 255. Only the first three rounds mark it.
    Box2 area{};
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> coverage{};
};

/// The most that `record_rounds` takes: a box of about 350,000 points.
inline constexpr double max_recorded_cells = 1 << 20;

/// Runs the raster backend, whatever the options name, and keeps every list that it makes. The kept
/// darts are the points that `sample` gives; for a count, those at its radius. Throws as `sample`
/// does, and `InvalidRequest` for classes, a density or spacing map, or a box that is too large.
template <Coordinate Real = double>
[[nodiscard]] Recording record_rounds(const Box2& box, const Options& options,
                                      Context context = Context::headless);

/// Texels in a GL buffer that the caller owns. The sizes and strides are those of `Map`.
struct PixelBuffer {
    unsigned int buffer = 0;
    int width = 0;
    int height = 0;
    int layers = 1;
    Texel texel = Texel::f32;
    std::size_t texel_bytes = 0;
    std::size_t row_bytes = 0;
    std::size_t layer_bytes = 0;
    /// Of the first texel, in bytes.
    std::size_t offset = 0;
};

/// Makes maps of the caller's texture or pixel buffer, in the context that is current now and at
/// every later call. GL's row 0 lies at the low side of the box.
///
///     options.density = source.read();
///     options.device = source.device();
///
/// The object is looked at afresh by each read, so it may be given new storage between them. The
/// constructors throw `BackendUnavailable` if there is no context or it is too old, and
/// `InvalidRequest` if the object cannot be a map.
class MapSource {
public:
    /// The first channel of level 0, as it is stored: sRGB is not decoded. It is a `GL_TEXTURE_2D`
    /// or a `GL_TEXTURE_2D_ARRAY`, of an uncompressed normalised, float or depth format.
    explicit MapSource(unsigned int texture);
    explicit MapSource(const PixelBuffer& pixels);
    MapSource(MapSource&& other) noexcept;
    MapSource& operator=(MapSource&& other) noexcept;
    MapSource(const MapSource&) = delete;
    MapSource& operator=(const MapSource&) = delete;
    ~MapSource();

    /// Waits for the GL commands issued so far, and takes a snapshot that lasts until the next read
    /// or the end of the source. The arguments are those of the request that it is for.
    ///
    /// The map is in the memory of the context's CUDA device, unless there is none, `device` names
    /// another, or the backend is `cpu`; then the same values are in host memory. Throws
    /// `InvalidRequest` as the constructors do, or `OutOfMemory`.
    [[nodiscard]] Map read(Backend backend = Backend::automatic,
                           std::optional<int> device = std::nullopt) &;

    /// The CUDA device that holds the last map, for `Options::device`; none if the host does.
    [[nodiscard]] std::optional<int> device() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

/// Names of GL buffers that the caller owns.
struct DrawBuffers {
    /// Takes packed points from its start. `count_bound` points always fit.
    unsigned int vertices = 0;
    /// If not 0, its first 16 bytes take a command for `glDrawArraysIndirect`.
    unsigned int command = 0;
    /// If 0, the command draws a vertex for each point. Otherwise it draws an instance for each,
    /// of this many vertices.
    unsigned int instance_vertices = 0;
};

/// A vertex buffer's memory, or a stand-in of its size, for the length of a call.
struct Loan {
    void* data = nullptr;
    std::size_t bytes = 0;
    /// For `Options::device`. If there is none, the memory is the host's.
    std::optional<int> device = std::nullopt;
};

/// Fills the caller's buffers, in the context that is current now and at every later call.
///
/// Where that context is on the request's CUDA device, points go straight into the buffer, which
/// is registered once and is mapped only during a call. Elsewhere they go through the host. Destroy
/// the target before deleting a buffer or giving it new storage.
class VertexTarget {
public:
    /// Throws `BackendUnavailable` if there is no context or it is too old, and `InvalidRequest`
    /// if a name is not a buffer or the command has no room.
    explicit VertexTarget(const DrawBuffers& buffers);
    VertexTarget(VertexTarget&& other) noexcept;
    VertexTarget& operator=(VertexTarget&& other) noexcept;
    VertexTarget(const VertexTarget&) = delete;
    VertexTarget& operator=(const VertexTarget&) = delete;
    ~VertexTarget();

    /// GL commands issued after it returns see the points. It throws what `Sampler::sample_into`
    /// does, a buffer that is too small included, and the command then draws nothing.
    ///
    /// `Options::device` defaults to the context's CUDA device, if it has one. Name the device of a
    /// map or a stream that is on another.
    template <Coordinate Real = float>
    Summary fill(Sampler& sampler, const Box2& box, const Options& options);

    /// For anything else that `Sampler::sample_into` writes, such as points in space or a column:
    /// `write` fills the front of a loan, and returns how many bytes it used. Loans of several
    /// targets may nest. The options are those of the request, and the command is left alone.
    void lend(const Options& options, const std::function<std::size_t(const Loan&)>& write);

private:
    class State;
    std::unique_ptr<State> state_;
};

}  // namespace dartfield::gl
