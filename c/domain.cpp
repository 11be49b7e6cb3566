#include "c/domain.hpp"

#include "c/arguments.hpp"

namespace dartfield::c {
namespace {

Mesh to_mesh(const dartfield_mesh* mesh) {
    const dartfield_mesh& given = required_struct(mesh, "mesh");
    return {.vertices = to_cloud(&given.vertices, "vertices"),
            .triangles = reinterpret_cast<const Triangle*>(given.triangles),
            .triangle_count = given.triangle_count};
}

void refuse_surface_members(const dartfield_domain& given, std::string_view taker) {
    refuse_unused(taker,
                  {{"density", given.density != nullptr}, {"is_two_sided", given.is_two_sided}});
}

void refuse_mesh_members(const dartfield_domain& given) {
    constexpr std::string_view taker = "a domain whose `shape` is a box";
    refuse_unused(taker, {{"mesh", given.mesh != nullptr}, {"inset", given.inset != 0}});
    refuse_surface_members(given, taker);
}

}  // namespace

Cloud to_cloud(const dartfield_cloud_span* cloud, const char* name) {
    const dartfield_cloud_span& given = required_struct(cloud, name);
    check_choice(given.dtype, DARTFIELD_DTYPE_F32, "dtype");
    return {.data = given.data,
            .count = given.count,
            .dimension = unless_zero(given.dimension).value_or(3),
            .is_float32 = given.dtype == DARTFIELD_DTYPE_F32,
            .point_bytes = given.point_bytes,
            .memory = to_memory(given.memory)};
}

dartfield_cloud_span to_c(const Cloud& cloud) {
    return {.data = cloud.data,
            .count = cloud.count,
            .dimension = cloud.dimension,
            .dtype = cloud.is_float32 ? DARTFIELD_DTYPE_F32 : DARTFIELD_DTYPE_F64,
            .point_bytes = cloud.point_bytes,
            .memory = static_cast<dartfield_memory>(cloud.memory),
            .reserved = {}};
}

bool is_in_space(const dartfield_domain* domain) {
    const dartfield_shape shape = required_struct(domain, "domain").shape;
    check_choice(shape, DARTFIELD_SHAPE_SURFACE, "shape");
    return shape != DARTFIELD_SHAPE_BOX2;
}

Box2 to_box(const dartfield_domain* domain) {
    if (is_in_space(domain)) {
        throw InvalidRequest(
            "the domain is in space, and this call is in the plane: give a 2D box");
    }
    const dartfield_domain& given = *domain;
    refuse_mesh_members(given);
    if (given.low[2] != 0 || given.high[2] != 0) {
        throw InvalidRequest(
            "a corner of a 2D box has a third coordinate: leave it at 0, or set the shape to "
            "DARTFIELD_SHAPE_BOX3");
    }
    return {.low = {given.low[0], given.low[1]}, .high = {given.high[0], given.high[1]}};
}

Domain3 to_domain_3d(const dartfield_domain* domain) {
    if (!is_in_space(domain)) {
        throw InvalidRequest("the domain is a 2D box, and the points are 3D: give one in space");
    }
    const dartfield_domain& given = *domain;
    const Box3 box{std::to_array(given.low), std::to_array(given.high)};
    if (given.shape == DARTFIELD_SHAPE_BOX3) {
        refuse_mesh_members(given);
        return box;
    }
    const bool has_low = box.low != Point3<double>{};
    const bool has_high = box.high != Point3<double>{};
    if (given.shape == DARTFIELD_SHAPE_SOLID) {
        refuse_surface_members(given, "a solid");
        return Solid{.mesh = to_mesh(given.mesh),
                     .inset = given.inset,
                     .box = has_low || has_high ? std::optional(box) : std::nullopt};
    }
    refuse_unused("a surface", {{"low", has_low}, {"high", has_high}, {"inset", given.inset != 0}});
    return Surface{
        .mesh = to_mesh(given.mesh), .density = given.density, .is_two_sided = given.is_two_sided};
}

}  // namespace dartfield::c
