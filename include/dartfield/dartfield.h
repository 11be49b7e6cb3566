// Dartfield for C99, and for any language that can call it. Link `dartfield::c`. Its words are
// those of the C++ headers, and so are its rules, limits and points. docs/c.md is the guide.
//
// - A call that can fail returns a status. On failure a new handle is NULL, memory for points may
//   be partly written, and the other outputs are as they were.
// - A pointer may be NULL only where that is said, or if it is to no elements. Destroying NULL does
//   nothing. Strings that are returned belong to the library.
// - Start every struct as zeros, which are the defaults. Later releases turn `reserved` words into
//   members, so no struct changes size; a request that sets one is refused.
// - Points are packed, as x0 y0 x1 y1 ..., or in space as x0 y0 z0 x1 y1 z1 ...
#pragma once

// NOLINTBEGIN(modernize-*, performance-enum-size, readability-identifier-naming): this is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

// Errors and versions -----------------------------------------------------------------------------

/// Every choice is an `int32_t`, since the size of an enum is the compiler's to pick.
typedef int32_t dartfield_status;
enum {
    DARTFIELD_OK,
    DARTFIELD_ERROR,                ///< None of those below, such as a full disk.
    DARTFIELD_INVALID_REQUEST,      ///< An argument or a file is wrong, or past a stated limit.
    DARTFIELD_BACKEND_UNAVAILABLE,  ///< `dartfield_backends` says why beforehand.
    DARTFIELD_OUT_OF_MEMORY,        ///< On the host or the device.
    DARTFIELD_CANCELLED,            ///< By a stop, or by the progress callback.
    DARTFIELD_NOT_BUILT             ///< The function's part was left out of this build.
};

/// One line on the calling thread's last failure, or "". It lasts until that thread's next one.
const char* dartfield_last_error(void);

/// The release, as "major.minor.patch".
const char* dartfield_version(void);

/// A request and a seed give the same bytes for as long as this number stays the same.
int32_t dartfield_pattern_version(void);

// Maps --------------------------------------------------------------------------------------------

/// The type of a map's values. Whole numbers are read as shares of their largest, from 0 to 1.
typedef int32_t dartfield_texel;
enum {
    DARTFIELD_TEXEL_F32,
    DARTFIELD_TEXEL_F64,
    DARTFIELD_TEXEL_F16,
    DARTFIELD_TEXEL_U8,
    DARTFIELD_TEXEL_U16
};

typedef int32_t dartfield_memory;
enum {
    DARTFIELD_MEMORY_HOST,
    DARTFIELD_MEMORY_DEVICE  ///< Of the request's CUDA device.
};

/// A view of texels that the caller owns, and leaves alone during a call. It is stretched over the
/// box, and each texel is a rectangle of one value.
typedef struct dartfield_map {
    /// The first texel of the first row, aligned for its type.
    const void* data;
    int32_t width;
    int32_t height;
    /// One, or one for each class; 0 means one. In space they are a volume's slices, lowest first.
    int32_t layers;
    dartfield_texel texel;
    /// From one texel, row or layer to the next; 0 means that they are packed. A wider step between
    /// texels picks one channel of several.
    size_t texel_bytes;
    size_t row_bytes;
    size_t layer_bytes;
    dartfield_memory memory;
    /// A `cudaTextureObject_t`, in place of all the above: a 2D, layered or 3D array, or pitched
    /// memory. Its first channel is read as it is stored, whatever its filter and read mode.
    uint64_t texture;
    /// The first row lies at the top of the box, as in an image file, and not at its low side.
    bool is_top_first;
    uint64_t reserved[15];
} dartfield_map;

// Clouds and meshes -------------------------------------------------------------------------------

/// `double` or `float` coordinates. Sampled floats are other points, not the doubles rounded.
typedef int32_t dartfield_dtype;
enum { DARTFIELD_DTYPE_F64, DARTFIELD_DTYPE_F32 };

/// A view of finite points that the caller owns, and leaves alone during a call.
typedef struct dartfield_cloud_span {
    /// The first point's x, which its y and z follow. It is aligned for its type.
    const void* data;
    uint64_t count;
    /// 2 or 3; 0 means 3.
    int32_t dimension;
    dartfield_dtype dtype;
    /// From one point to the next; 0 means that they are packed.
    size_t point_bytes;
    dartfield_memory memory;
    uint64_t reserved[3];
} dartfield_cloud_span;

/// A view of triangles. Those that have no area count as absent.
typedef struct dartfield_mesh {
    dartfield_cloud_span vertices;
    /// Three indices of vertices for each, in the same kind of memory as those. They run
    /// anticlockwise, seen from where the normal points.
    const uint32_t* triangles;
    uint64_t triangle_count;
    uint64_t reserved[6];
} dartfield_mesh;

// Requests ----------------------------------------------------------------------------------------

typedef int32_t dartfield_shape;
enum {
    DARTFIELD_SHAPE_BOX2,
    DARTFIELD_SHAPE_BOX3,
    /// The inside of a closed mesh. Bodies that overlap are joined if their faces wind
    /// consistently.
    DARTFIELD_SHAPE_SOLID,
    /// The surface of a mesh, which need not be closed. Distances are straight lines through space.
    DARTFIELD_SHAPE_SURFACE
};

/// Where the points go. A box is half-open, and has no default. What a shape does not use must be
/// left at 0.
typedef struct dartfield_domain {
    dartfield_shape shape;
    /// The corners of a box; in 2D their third coordinates must be 0. Of a solid, only the part in
    /// this box is filled, and maps are stretched over it; all zeros mean the mesh's bounds.
    double low[3];
    double high[3];
    /// For a solid or a surface.
    const dartfield_mesh* mesh;
    /// In a solid, points keep at least this far from every triangle.
    double inset;
    /// On a surface: NULL, or a value from 0 to 1 for each vertex, in the same kind of memory. It
    /// is the points per area, as a share of what the radius alone would give.
    const float* density;
    /// On a surface, points whose normals are over 135 degrees apart ignore each other, so that
    /// each side of a thin sheet is filled as if the other were not there.
    bool is_two_sided;
    uint64_t reserved[13];
} dartfield_domain;

/// One closed outline of a polygon, in either winding. Its last vertex may repeat its first.
typedef struct dartfield_ring {
    const double* vertices;
    size_t vertex_count;
    bool is_hole;
    uint64_t reserved[5];
} dartfield_ring;

/// Gives the smallest box that holds the rings, which must be finite and span an area.
dartfield_status dartfield_bounds(const dartfield_ring* polygon, size_t ring_count,
                                  dartfield_domain* domain);

/// Points of one size.
typedef struct dartfield_class {
    /// The least distance between two of them.
    double radius;
    /// This many, spread as widely as they can be, or fewer if no more fit. 0 fills what room is
    /// left.
    uint64_t count;
    uint64_t reserved[6];
} dartfield_class;

typedef int32_t dartfield_boundary;
enum {
    DARTFIELD_BOUNDARY_HARD,      ///< Darts fall only inside the box.
    DARTFIELD_BOUNDARY_PERIODIC,  ///< The box tiles the plane, or space, without a seam.
    DARTFIELD_BOUNDARY_OPEN       ///< A window on one endless pattern.
};

/// Where the work is done. Every backend gives the same bytes.
typedef int32_t dartfield_backend;
enum {
    DARTFIELD_BACKEND_AUTO,
    DARTFIELD_BACKEND_CUDA,
    DARTFIELD_BACKEND_CPU,
    DARTFIELD_BACKEND_RASTER
};

/// The word that the command line uses, or NULL for a value that has none.
const char* dartfield_boundary_name(dartfield_boundary boundary);
const char* dartfield_backend_name(dartfield_backend backend);

typedef struct dartfield_progress {
    /// If set, it is called now and then on the calling thread with the share that is done, from 0
    /// to 1. It returns 0 to go on, and anything else to cancel. It must not `longjmp`.
    int32_t (*callback)(double share_done, void* user_data);
    void* user_data;
} dartfield_progress;

/// Cancels work from another thread. Once requested it stays so.
typedef struct dartfield_stop dartfield_stop;

/// Makes a stop that has not been requested.
dartfield_status dartfield_stop_create(dartfield_stop** stop);
/// Ends the calls that were given this stop, and later ones, without waiting for them.
dartfield_status dartfield_stop_request(dartfield_stop* stop);
/// No call may be using it.
void dartfield_stop_destroy(dartfield_stop* stop);

/// Set `radius`, `count` or `classes`; a spacing map needs none of them. The rest combine freely,
/// but that `density` excludes `spacing`, and an open box takes no map and no classes.
///
/// In space there are no classes, polygons or spacing maps. A solid and a surface have a hard
/// boundary, and a surface takes no map.
///
/// Any pointer may be NULL, with a count of 0. What they show must last until the call returns.
typedef struct dartfield_options {
    /// The least distance between two points, in the units of the domain. With a density map it is
    /// the distance at density 1, and a spacing map is multiplied by it.
    double radius;
    /// Exactly this many points, at a radius that is chosen for them. The set is not maximal.
    uint64_t count;
    uint64_t seed;
    dartfield_boundary boundary;
    dartfield_dtype dtype;
    dartfield_backend backend;
    /// The most CPU threads to use; 0 means one for each core.
    int32_t threads;
    /// The number of the CUDA device to use, or NULL for the calling thread's current one. In the
    /// caller's GL context, NULL means the context's device.
    const int32_t* device;
    dartfield_progress progress;
    const dartfield_stop* stop;
    /// Placed one after another, each clear of those before it. Points come class by class.
    const dartfield_class* classes;
    size_t class_count;
    /// The least distance between classes i and j, at `i * class_count + j`. It must be symmetric,
    /// with the radii on its diagonal. By default it is the mean of the two radii.
    const double* class_distances;
    size_t class_distance_count;
    /// Points fall only strictly inside the box, where more parts than holes wind around them. So
    /// parts that overlap are joined, as are holes, and a bow tie has both its lobes.
    const dartfield_ring* polygon;
    size_t ring_count;
    /// Points fall only on texels that are not 0.
    const dartfield_map* mask;
    /// From 0 to 1: the points per area, as a share of what `radius` alone would give.
    const dartfield_map* density;
    /// The radius at each place, above 0; infinity means no points. Two points keep the mean of
    /// their radii apart.
    const dartfield_map* spacing;
    /// Points that are there already, in host memory. New ones keep clear of them, and they are not
    /// returned. They may crowd each other, and lie outside the box.
    const double* fixed;
    size_t fixed_count;
    /// Orders the points, within each class, so that every prefix is well spread.
    bool progressive;
    /// A `cudaStream_t` or a `CUstream`. A call that waits starts after the work that is queued in
    /// it, such as a kernel that writes a map. It makes auto mean cuda, as does a device's map.
    void* stream;
    /// As `fixed`, for a domain in space.
    const double* fixed_3d;
    size_t fixed_3d_count;
    uint64_t reserved[24];
} dartfield_options;

/// Gives a number of points that no seed exceeds, about 1.66 times what a radius is expected to.
/// In space it is about twice that count, and more for a mesh, which must be in host memory.
dartfield_status dartfield_count_bound(const dartfield_domain* domain,
                                       const dartfield_options* options, uint64_t* count);

typedef struct dartfield_backend_status {
    dartfield_backend backend;
    bool available;
    /// The hardware that it would use, or why it cannot run.
    char detail[256];
    uint64_t reserved[7];
} dartfield_backend_status;

/// Tries every backend, which takes a moment where there is a GPU. It sets `count` to how many
/// there are, and writes no more than `capacity` of them.
dartfield_status dartfield_backends(dartfield_backend_status* statuses, size_t capacity,
                                    size_t* count);

// Sampling ----------------------------------------------------------------------------------------

/// Keeps its working memory between calls, and is as good as new after a failure. One sampler
/// serves one thread at a time, and separate samplers share nothing.
typedef struct dartfield_sampler dartfield_sampler;

/// Where the raster backend draws. No other backend touches OpenGL.
typedef int32_t dartfield_context;
enum {
    /// In an EGL context of the sampler's own, which needs no display.
    DARTFIELD_CONTEXT_HEADLESS,
    /// In the one that is current at the first raster call. It must be current at later ones, and
    /// when the sampler is destroyed.
    DARTFIELD_CONTEXT_CURRENT
};

/// Makes a sampler. It starts no backend until a call needs one.
dartfield_status dartfield_sampler_create(dartfield_context context, dartfield_sampler** sampler);
/// Points that it made stay valid.
void dartfield_sampler_destroy(dartfield_sampler* sampler);

typedef struct dartfield_summary {
    uint64_t count;
    /// No two points are closer than this: the radius asked for, or the one chosen for a count.
    /// With a spacing map or classes, it is the least distance that they allow.
    double radius;
    /// Wall-clock time of the call, any start-up of the backend included.
    double seconds;
    /// The backend that did the work; never auto.
    dartfield_backend backend;
    /// From `dartfield_stipple`, the width of a dot, given or chosen. Otherwise 0.
    double dot;
    uint64_t reserved[11];
} dartfield_summary;

/// Owns a result in host memory.
typedef struct dartfield_points dartfield_points;

/// Fills the domain with points, in new host memory, and returns when they are complete.
dartfield_status dartfield_sample(dartfield_sampler* sampler, const dartfield_domain* domain,
                                  const dartfield_options* options, dartfield_points** points,
                                  dartfield_summary* summary);
/// The coordinates, in the request's dtype. The caller may change them. NULL gives NULL.
void* dartfield_points_data(dartfield_points* points);
/// The radius of each point, in the request's dtype, if the request has a density, a spacing
/// map or classes. Otherwise, and for NULL or no points, it gives NULL.
const void* dartfield_points_radii(const dartfield_points* points);
/// The class of each point, if the request has classes. Otherwise it gives NULL, as above.
const uint8_t* dartfield_points_classes(const dartfield_points* points);
/// On a surface, the columns that `dartfield_columns` describes. Otherwise NULL, as above.
const uint32_t* dartfield_points_faces(const dartfield_points* points);
const void* dartfield_points_uv(const dartfield_points* points);
const void* dartfield_points_normals(const dartfield_points* points);
/// Frees the coordinates and their columns.
void dartfield_points_destroy(dartfield_points* points);

/// Writes the points at the front of the caller's host memory. If they do not fit in `bytes`, that
/// is an invalid request and nothing is written past the end.
dartfield_status dartfield_sample_into(dartfield_sampler* sampler, const dartfield_domain* domain,
                                       const dartfield_options* options, void* out, size_t bytes,
                                       dartfield_summary* summary);

/// Where a call writes what else it knows of each point, in the same kind of memory as the points.
/// A column that is NULL is left out.
typedef struct dartfield_columns {
    /// In the request's dtype. Two points are at least the mean of their radii apart, unless a
    /// table of distances between classes says otherwise.
    void* radii;
    size_t radii_bytes;
    /// Indices into the options' classes; 0 if there are none.
    uint8_t* classes;
    size_t classes_bytes;
    /// Only on a surface: the index of the triangle ABC that each point lies on; two numbers that
    /// give its place as `(1 - u - v) A + u B + v C`; and three for the triangle's unit normal. The
    /// numbers are in the request's dtype.
    uint32_t* faces;
    size_t faces_bytes;
    void* uv;
    size_t uv_bytes;
    void* normals;
    size_t normals_bytes;
    uint64_t reserved[22];
} dartfield_columns;

/// As `dartfield_sample_into`, with columns. The points must fit in each of them too.
dartfield_status dartfield_sample_columns_into(dartfield_sampler* sampler,
                                               const dartfield_domain* domain,
                                               const dartfield_options* options, void* out,
                                               size_t bytes, const dartfield_columns* columns,
                                               dartfield_summary* summary);

// Thinning ----------------------------------------------------------------------------------------

/// Owns the indices of the points that are kept.
typedef struct dartfield_thinned dartfield_thinned;

/// Keeps a subset of a cloud in which no two points are closer than the radius, and drops only
/// points that are closer than that to a kept one. Of the options that shape a pattern it takes
/// `radius` or `count`, `seed` and `progressive`; the dtype is the cloud's.
dartfield_status dartfield_thin(dartfield_sampler* sampler, const dartfield_cloud_span* cloud,
                                const dartfield_options* options, dartfield_thinned** thinned,
                                dartfield_summary* summary);
/// Into the cloud: rising, or in progressive order. NULL, or no points, gives NULL.
const uint64_t* dartfield_thinned_indices(const dartfield_thinned* thinned);
/// Frees the indices.
void dartfield_thinned_destroy(dartfield_thinned* thinned);

/// Writes the indices at the front of the caller's host memory. If they do not fit in `bytes`, that
/// is an invalid request; as many as the cloud has points always do.
dartfield_status dartfield_thin_into(dartfield_sampler* sampler, const dartfield_cloud_span* cloud,
                                     const dartfield_options* options, uint64_t* out, size_t bytes,
                                     dartfield_summary* summary);

// Stippling, as docs/stippling.md describes it ----------------------------------------------------

/// How a picture becomes dots. The dots for each area are proportional to its ink, which is its
/// darkness, 1 - luminance, to the power of `gamma`, times its alpha.
typedef struct dartfield_stippling {
    /// From 0 for transparent to 1. NULL, or a map without texels, is opaque.
    const dartfield_map* alpha;
    /// The width of a dot, in the units of the domain. Without a radius or a count, there are as
    /// many dots as give the picture's tone. 0 is the width that gives it with the radius or the
    /// count, or else a 400th of the side of a square as large as the domain.
    double dot;
    /// For light dots on a dark ground: luminance takes the place of darkness.
    bool invert;
    /// Above 1 thins the middle tones, and below 1 thickens them; 0 means 1.
    double gamma;
    /// A pixel whose darkness is less than this gets no dots. NULL means 0.01.
    const double* cutoff;
    /// Passes that even out the dots, and keep the tone and the radius. NULL means 12.
    const int32_t* relax;
    uint64_t reserved[18];
} dartfield_stippling;

/// As `dartfield_sample`, for a picture of luminance in linear light that is stretched over a
/// 2D box. Every map must be in host memory. The points have no columns.
///
/// The options need no radius or count. They take no density, spacing or classes, and only a hard
/// boundary. A picture without ink gives no dots, and cannot give a count.
dartfield_status dartfield_stipple(dartfield_sampler* sampler, const dartfield_domain* domain,
                                   const dartfield_options* options, const dartfield_map* picture,
                                   const dartfield_stippling* stippling, dartfield_points** points,
                                   dartfield_summary* summary);

/// Reorders any finite points so that a pen that visits them in turn travels little. Of the options
/// it uses `dtype`, `threads`, `progress` and `stop`.
dartfield_status dartfield_order_for_pen(void* points, size_t count,
                                         const dartfield_options* options);

// CUDA --------------------------------------------------------------------------------------------

/// As `dartfield_sample_into`, with `out` in the memory of the request's CUDA device.
dartfield_status dartfield_sample_into_device(dartfield_sampler* sampler,
                                              const dartfield_domain* domain,
                                              const dartfield_options* options, void* out,
                                              size_t bytes, dartfield_summary* summary);

/// As `dartfield_sample_columns_into`, with `out` and the columns in that device's memory.
dartfield_status dartfield_sample_columns_into_device(
    dartfield_sampler* sampler, const dartfield_domain* domain, const dartfield_options* options,
    void* out, size_t bytes, const dartfield_columns* columns, dartfield_summary* summary);

/// As `dartfield_thin_into`, with `out` in that device's memory. The cloud may be in either kind.
dartfield_status dartfield_thin_into_device(dartfield_sampler* sampler,
                                            const dartfield_cloud_span* cloud,
                                            const dartfield_options* options, uint64_t* out,
                                            size_t bytes, dartfield_summary* summary);

typedef int32_t dartfield_device_status;
enum {
    DARTFIELD_DEVICE_OK,
    DARTFIELD_DEVICE_TOO_SMALL,  ///< Only the first `count` of the `needed` points were written.
    DARTFIELD_DEVICE_FAILED      ///< No points. No request is known to cause it.
};

/// What a call that does not wait leaves on the device, for later kernels to read.
typedef struct dartfield_device_summary {
    uint64_t count;
    uint64_t needed;
    dartfield_device_status status;
} dartfield_device_summary;

/// `summary` and `seed` point to memory that the device can reach.
typedef struct dartfield_stream_call {
    dartfield_device_summary* summary;
    /// If not NULL, the value there when the work runs is added to the options' seed.
    const uint64_t* seed;
    /// A `cudaStream_t` or a `CUstream`; NULL is the default stream.
    void* stream;
    uint64_t reserved[5];
} dartfield_stream_call;

/// Queues the work on the caller's stream, with `out` in device memory, and returns at once. It
/// takes a plain 2D box and a radius, uses the cuda backend, and has no progress or stop.
///
/// After one call with the same domain, radius and boundary it neither allocates nor waits, and can
/// be captured in a CUDA graph. The sampler must outlive the graph, and be idle while it runs.
dartfield_status dartfield_sample_async(dartfield_sampler* sampler, const dartfield_domain* domain,
                                        const dartfield_options* options, void* out, size_t bytes,
                                        const dartfield_stream_call* call);

// OpenGL ------------------------------------------------------------------------------------------

/// Texels in a GL buffer that the caller owns. The sizes and strides are those of `dartfield_map`.
typedef struct dartfield_pixel_buffer {
    uint32_t buffer;
    int32_t width;
    int32_t height;
    int32_t layers;
    dartfield_texel texel;
    size_t texel_bytes;
    size_t row_bytes;
    size_t layer_bytes;
    /// Of the first texel, in bytes.
    size_t offset;
    uint64_t reserved[9];
} dartfield_pixel_buffer;

/// Makes maps of the caller's texture or pixel buffer, which may be given new storage between
/// reads. GL's row 0 lies at the low side of the box.
typedef struct dartfield_map_source dartfield_map_source;

/// Makes a source in the current OpenGL 4.5 context, which must be current at every later call.
///
/// It reads the first channel of level 0, as it is stored: sRGB is not decoded. The texture is a
/// `GL_TEXTURE_2D` or a `GL_TEXTURE_2D_ARRAY`, of an uncompressed normalised, float or depth
/// format.
dartfield_status dartfield_map_source_from_texture(uint32_t texture, dartfield_map_source** source);
/// The same for a pixel buffer.
dartfield_status dartfield_map_source_from_pixels(const dartfield_pixel_buffer* pixels,
                                                  dartfield_map_source** source);
/// Waits for the GL commands issued so far, and takes a snapshot that lasts until the next read or
/// the end of the source. `backend` and `device`, which may be NULL, are those of the request.
///
/// The map is in the memory of the context's CUDA device, unless there is none, `device` names
/// another, or the backend is cpu; then the same values are in host memory.
dartfield_status dartfield_map_source_read(dartfield_map_source* source, dartfield_backend backend,
                                           const int32_t* device, dartfield_map* map);
/// The CUDA device that holds the last map, for the options' `device`; NULL if the host does, and
/// for NULL. It lasts as long as the source.
const int32_t* dartfield_map_source_device(const dartfield_map_source* source);
/// Frees the snapshot.
void dartfield_map_source_destroy(dartfield_map_source* source);

/// Names of GL buffers that the caller owns.
typedef struct dartfield_draw_buffers {
    /// Takes packed points from its start.
    uint32_t vertices;
    /// If not 0, its first 16 bytes take a command for `glDrawArraysIndirect`.
    uint32_t command;
    /// If 0, the command draws a vertex for each point. Otherwise it draws an instance for each,
    /// of this many vertices.
    uint32_t instance_vertices;
    uint64_t reserved[6];
} dartfield_draw_buffers;

/// Fills the caller's buffers, and leaves the GL state as it found it.
typedef struct dartfield_vertex_target dartfield_vertex_target;

/// Makes a target in the current OpenGL 4.5 context, which must be current at every later call.
dartfield_status dartfield_vertex_target_create(const dartfield_draw_buffers* buffers,
                                                dartfield_vertex_target** target);
/// GL commands issued after it returns see the points; for `GL_FLOAT`, ask for f32. If the buffer
/// is too small, that is an invalid request and the command draws nothing. The domain is a 2D box.
dartfield_status dartfield_vertex_target_fill(dartfield_vertex_target* target,
                                              dartfield_sampler* sampler,
                                              const dartfield_domain* domain,
                                              const dartfield_options* options,
                                              dartfield_summary* summary);
/// Call it before deleting a buffer or giving it new storage.
void dartfield_vertex_target_destroy(dartfield_vertex_target* target);

// The checker -------------------------------------------------------------------------------------

typedef struct dartfield_check_options {
    /// The least distance that the points should keep. Points exactly this far apart pass.
    double radius;
    /// Gaps are not sought within this distance of a wall. Must be 0 on a periodic box.
    double rim;
    /// The box repeats, so distances cross the seam.
    bool periodic;
    int32_t threads;
    dartfield_progress progress;
    /// A 2D box takes none of the rest. Fixed points, which have three coordinates, fill
    /// gaps, and the points must keep clear of them, but they are not counted or judged.
    const double* fixed;
    size_t fixed_count;
    /// A two-sided surface needs one of these two: each point's triangle, or its normal.
    const uint32_t* faces;
    const double* normals;
    /// How far a point may lie from a surface. NULL means a hundredth of the radius.
    const double* tolerance;
    uint64_t reserved[14];
} dartfield_check_options;

typedef struct dartfield_check_report {
    uint64_t count;
    /// Points outside the domain, within a solid's inset, off a surface, or not in the cloud.
    uint64_t outside;
    /// Points that have a neighbour closer than the radius.
    uint64_t too_close;
    /// Infinite if no point has a neighbour.
    double min_distance;
    /// The greatest distance from any place in the domain to its nearest point, and such a place.
    double largest_gap;
    double gap_place[3];
    /// The share of the domain that disks of diameter `radius` around its points would cover,
    /// or balls in a volume. It is 0 for a subset.
    double packing;
    uint64_t reserved[15];
} dartfield_check_report;

/// Measures anyone's points, which have the domain's dimension. That they are too close is a
/// finding, not a failure. Everything is in host memory.
dartfield_status dartfield_check(const double* points, size_t count, const dartfield_domain* domain,
                                 const dartfield_check_options* options,
                                 dartfield_check_report* report);

/// Measures a subset against the cloud that it was taken from, which has the same dimension. It is
/// maximal if its largest gap is under the radius.
dartfield_status dartfield_check_subset(const dartfield_cloud_span* subset,
                                        const dartfield_cloud_span* cloud,
                                        const dartfield_check_options* options,
                                        dartfield_check_report* report);

// Analysis, as docs/analysis.md describes it ------------------------------------------------------

typedef struct dartfield_analysis_options {
    /// The diameter of the disks whose packing is measured. 0 means a set's least distance.
    double radius;
    /// These two are as in `dartfield_check_options`.
    double rim;
    bool periodic;
    /// The most pixels on a side of the spectrum: even, from 16 to 2048. 0 means 512.
    int32_t spectrum_size;
    /// How far the spectrum reaches, from 0.25 to 16 cycles per spacing. 0 means 4.
    double frequency_range;
    int32_t threads;
    /// These two serve each `dartfield_analyzer_add`. The stop may be NULL.
    dartfield_progress progress;
    const dartfield_stop* stop;
    uint64_t reserved[16];
} dartfield_analysis_options;

/// `x` rises in equal steps.
typedef struct dartfield_curve {
    const double* x;
    const double* y;
    size_t count;
} dartfield_curve;

/// Distances are in the units of the box, and frequencies in cycles per unit.
typedef struct dartfield_analysis_view {
    uint64_t sets;
    /// Of all the sets together: their points, and those of them that lie outside the box.
    uint64_t count;
    uint64_t outside;
    /// The side of the square that a point has to itself, on average.
    double spacing;
    /// From a point to its nearest neighbour.
    double min_distance;
    double mean_distance;
    /// These two are the means of the sets.
    double relative_radius;
    double packing;
    /// The largest in any set, and which set that is, counted from 0.
    double largest_gap;
    double gap_place[2];
    uint64_t gap_set;
    /// `spectrum[row * size + column]` is the power at `(column - size / 2, row - size / 2)` times
    /// the step. White noise has 1.
    const float* spectrum;
    int32_t spectrum_size;
    double spectrum_step;
    dartfield_curve radial_mean;
    /// In decibels, and what chance alone gives.
    dartfield_curve anisotropy;
    double anisotropy_floor;
    dartfield_curve pair_correlation;
    /// The share of the points whose nearest neighbour is at each distance.
    dartfield_curve nearest_distances;
    uint64_t reserved[36];
} dartfield_analysis_view;

/// Averages sets of points that share a 2D box. It serves one thread at a time.
typedef struct dartfield_analyzer dartfield_analyzer;
/// Owns what a view shows, and needs its analyzer no more.
typedef struct dartfield_analysis dartfield_analysis;

dartfield_status dartfield_analyzer_create(const dartfield_domain* domain,
                                           const dartfield_analysis_options* options,
                                           dartfield_analyzer** analyzer);
/// Measures one set in host memory, of which two or more points lie in the box. A set that fails is
/// not added.
dartfield_status dartfield_analyzer_add(dartfield_analyzer* analyzer, const double* points,
                                        size_t count);
/// Gives the averages of the sets so far. There must be one at least.
dartfield_status dartfield_analyzer_result(const dartfield_analyzer* analyzer,
                                           dartfield_analysis** analysis,
                                           dartfield_analysis_view* view);
void dartfield_analyzer_destroy(dartfield_analyzer* analyzer);
void dartfield_analysis_destroy(dartfield_analysis* analysis);

// Point files, as docs/formats.md describes them --------------------------------------------------

typedef int32_t dartfield_format;
enum {
    DARTFIELD_FORMAT_NPY,
    DARTFIELD_FORMAT_CSV,
    DARTFIELD_FORMAT_XYZ,
    DARTFIELD_FORMAT_PLY,
    DARTFIELD_FORMAT_RPS,  ///< Holds 2D f32 only.
    DARTFIELD_FORMAT_GEOJSON,
    DARTFIELD_FORMAT_SVG,
    DARTFIELD_FORMAT_PNG
};

/// Gives the format that a writer would use for the path. "-" is CSV on standard output.
dartfield_status dartfield_output_format(const char* path, dartfield_format* format);

/// How wide a picture draws its dots. Without the columns that it needs, each means uniform.
typedef int32_t dartfield_dot_size;
enum {
    DARTFIELD_DOT_SIZE_UNIFORM,   ///< Half of `radius`, so that a density map shows as a tone.
    DARTFIELD_DOT_SIZE_BY_CLASS,  ///< Half of the least radius in the point's class.
    DARTFIELD_DOT_SIZE_BY_POINT   ///< The point's own radius, which shows the room that it keeps.
};

/// An SVG has 96 pixels to the inch, and a PNG its page's `dpi`. A point is a 72nd of an inch.
typedef int32_t dartfield_unit;
enum {
    DARTFIELD_UNIT_PX,
    DARTFIELD_UNIT_MM,
    DARTFIELD_UNIT_CM,
    DARTFIELD_UNIT_IN,
    DARTFIELD_UNIT_PT
};

typedef struct dartfield_length {
    double value;
    dartfield_unit unit;
} dartfield_length;

/// A picture to print or to plot: black dots of one size on white. The domain is centred on the
/// page, as large as it can be with every dot whole.
typedef struct dartfield_page {
    /// A side of 0 follows the shape of the domain. If both are 0, the longer is 200 mm.
    dartfield_length width;
    dartfield_length height;
    /// A PNG's pixels to the inch, which it records. 0 is 300, or none for a size in pixels.
    double dpi;
    /// The width of a dot in the units of the domain, such as the summary's `dot`.
    double dot;
    /// White dots on black.
    bool invert;
    uint64_t reserved[17];
} dartfield_page;

/// Gives the width, in the units of the domain, of a dot that comes out so wide on the page. It
/// checks all of the page but its own `dot`. Data formats are judged as SVG is.
dartfield_status dartfield_dot_in_box(const dartfield_length* dot, const dartfield_page* page,
                                      const dartfield_domain* domain, dartfield_format format,
                                      double* width);

typedef struct dartfield_write_options {
    /// The type of the points, radii, uv and normals that are given.
    dartfield_dtype dtype;
    int32_t threads;
    /// For pictures: what is shown, and the points' least distance. NULL is the unit square, or for
    /// 3D points their bounds.
    const dartfield_domain* domain;
    double radius;
    dartfield_progress progress;
    dartfield_dot_size dot_size;
    /// Each is NULL, or has a value for each point. `.csv`, `.ply` and `.geojson` hold them, and
    /// pictures give each class a colour.
    const void* radii;
    const uint8_t* classes;
    /// If not NULL, it takes the place of `radius` and `dot_size` in a picture.
    const dartfield_page* page;
    /// Of the points: 2 or 3. 0 means that of the domain, or without one 2.
    int32_t dimension;
    /// The columns of a surface, each NULL or as in `dartfield_columns`.
    const uint32_t* faces;
    const void* uv;
    const void* normals;
    uint64_t reserved[19];
} dartfield_write_options;

/// One output. An old file of its name stays whole until the new one is complete.
typedef struct dartfield_writer dartfield_writer;

/// Opens the output, so that a bad path is known before the points exist.
dartfield_status dartfield_writer_create(const char* path, dartfield_writer** writer);
/// The file for a signal handler to unlink. It is "" for a pipe or a device, and NULL for NULL.
const char* dartfield_writer_temporary_path(const dartfield_writer* writer);
/// Writes all the points, which must be finite, and puts the file in place. Call it once.
dartfield_status dartfield_writer_write(dartfield_writer* writer, const void* points, size_t count,
                                        const dartfield_write_options* options);
/// Removes the temporary file, unless it was put in place.
void dartfield_writer_destroy(dartfield_writer* writer);

/// Owns the points of a file.
typedef struct dartfield_cloud dartfield_cloud;

typedef struct dartfield_cloud_view {
    uint64_t count;
    const double* xy;
    /// One for each point if the file has a z column; otherwise NULL.
    const double* z;
    /// Whether the file declares its coordinates as float32.
    bool float32;
    uint64_t reserved[12];
} dartfield_cloud_view;

/// Reads a file, or standard input for "-", on at most `threads` threads; 0 means one for each
/// core. The view is valid for as long as the cloud.
dartfield_status dartfield_read_points(const char* path, int32_t threads, dartfield_cloud** cloud,
                                       dartfield_cloud_view* view);
/// Frees the points.
void dartfield_cloud_destroy(dartfield_cloud* cloud);

/// Owns a file of points with all its columns, from which a writer can copy rows.
typedef struct dartfield_point_table dartfield_point_table;

/// Reads what `dartfield_read_points` does. The view of its coordinates, which are f32 if the
/// file's are, is valid for as long as the table.
dartfield_status dartfield_read_point_table(const char* path, int32_t threads,
                                            dartfield_point_table** table,
                                            dartfield_cloud_span* view);
/// Frees the table, and lets go of its file.
void dartfield_point_table_destroy(dartfield_point_table* table);

/// In place of `dartfield_writer_write`, copies these rows of a table, such as those that thinning
/// kept, with their other columns and an `index`. The options name no dtype, dimension or column.
dartfield_status dartfield_writer_write_rows(dartfield_writer* writer,
                                             const dartfield_point_table* table,
                                             const uint64_t* rows, size_t count,
                                             const dartfield_write_options* options);
/// Names each column of that table that a data format could not hold, from index 0. Past the last,
/// and for NULL, it gives NULL.
const char* dartfield_writer_left_out(const dartfield_writer* writer, size_t index);
/// In place of `dartfield_writer_write`, draws an analysis as one labelled picture in a `.png`. The
/// title is in UTF-8, or NULL.
dartfield_status dartfield_writer_write_report(dartfield_writer* writer,
                                               const dartfield_analysis* analysis,
                                               const char* title);

// Files that steer the sampling. Each view is valid for as long as its handle ---------------------

/// What a map is read for, which decides what its pixels mean.
typedef int32_t dartfield_map_use;
enum {
    /// The stored value from 0 to 1, times alpha; luma for a colour.
    DARTFIELD_MAP_USE_DENSITY,
    /// An image's value from 0 to 1, or an array's as it is. Transparent is infinity.
    DARTFIELD_MAP_USE_SPACING,
    /// Not 0 where the pixel is neither black nor fully transparent.
    DARTFIELD_MAP_USE_MASK,
    /// Luminance in linear light, from 0 for black to 1 for white; always u16.
    DARTFIELD_MAP_USE_PICTURE
};

/// Owns the texels of a map, packed by layer, row and column.
typedef struct dartfield_image dartfield_image;

typedef struct dartfield_image_view {
    dartfield_map map;
    /// For a picture that is not wholly opaque, from 0 for transparent to 255; otherwise its `data`
    /// is NULL. The texels of `map` are not multiplied by it.
    dartfield_map alpha_map;
    uint64_t reserved[16];
} dartfield_image_view;

/// Reads a PNG, JPEG, PBM, PGM, PPM or `.npy` file, or standard input for "-", and turns a
/// photograph upright. An array is indexed `[y, x]`, or `[class, y, x]` for layers.
dartfield_status dartfield_read_map(const char* path, dartfield_map_use use,
                                    dartfield_image** image, dartfield_image_view* view);
/// Reads one or more maps of one size, in any mix of formats, as the layers of one.
dartfield_status dartfield_read_map_layers(const char* const* paths, size_t path_count,
                                           dartfield_map_use use, dartfield_image** image,
                                           dartfield_image_view* view);
/// Reads a `.npy` array indexed `[z, y, x]`, whose slices become the layers.
dartfield_status dartfield_read_volume(const char* path, dartfield_map_use use,
                                       dartfield_image** image, dartfield_image_view* view);
/// Frees the texels.
void dartfield_image_destroy(dartfield_image* image);

/// Owns the rings of a polygon.
typedef struct dartfield_polygon dartfield_polygon;

typedef struct dartfield_polygon_view {
    const dartfield_ring* rings;
    size_t ring_count;
    uint64_t reserved[6];
} dartfield_polygon_view;

/// Reads every `Polygon` and `MultiPolygon` of a GeoJSON file, in its order, each outline before
/// its holes. Coordinates are taken as planar.
dartfield_status dartfield_read_polygon(const char* path, dartfield_polygon** polygon,
                                        dartfield_polygon_view* view);
/// Frees the rings.
void dartfield_polygon_destroy(dartfield_polygon* polygon);

/// Owns a mesh.
typedef struct dartfield_triangle_mesh dartfield_triangle_mesh;

/// Reads an `.obj`, `.ply`, `.stl`, `.off` or `.glb` file, as doubles. Vertices and faces keep the
/// file's order, and a face of n corners becomes n - 2 triangles.
dartfield_status dartfield_read_mesh(const char* path, dartfield_triangle_mesh** mesh,
                                     dartfield_mesh* view);
/// Frees the vertices and the triangles.
void dartfield_triangle_mesh_destroy(dartfield_triangle_mesh* mesh);

/// Reads a surface's `density` into room for `vertex_count` values. The file is a `.npy` array, a
/// column of text, or a PLY file with the vertex property `density`, or else `quality`.
dartfield_status dartfield_read_vertex_density(const char* path, size_t vertex_count,
                                               float* density);

/// Owns a table of distances between classes.
typedef struct dartfield_distances dartfield_distances;

typedef struct dartfield_distances_view {
    const double* class_distances;
    size_t class_distance_count;
    uint64_t reserved[6];
} dartfield_distances_view;

/// Reads a square text table, or either triangle of one with its diagonal. Labels are skipped.
dartfield_status dartfield_read_distances(const char* path, dartfield_distances** distances,
                                          dartfield_distances_view* view);
/// Frees the table.
void dartfield_distances_destroy(dartfield_distances* distances);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-*, performance-enum-size, readability-identifier-naming)
