#include "apps/cli/space_domain.hpp"

#include <fmt/format.h>

namespace dartfield::cli {

bool is_in_space(const DomainOptions& options) {
    return options.mesh || options.solid ||
           (options.box && std::holds_alternative<Box3>(*options.box));
}

void validate(const DomainOptions& options, Boundary boundary) {
    const auto& [box, mesh, solid, inset, two_sided] = options;
    if (mesh && solid) {
        throw InvalidRequest("--mesh is the surface and --solid is the inside: give only one");
    }
    if (inset && !solid) {
        throw InvalidRequest("--inset is for --solid: drop it, or give --solid FILE");
    }
    if (two_sided && !mesh) {
        throw InvalidRequest("--two-sided is for --mesh: drop it, or give --mesh FILE");
    }
    if (mesh && box) {
        throw InvalidRequest(
            "--mesh takes the whole surface, and no --box: drop it, or crop the mesh");
    }
    if (solid && box && std::holds_alternative<Box2>(*box)) {
        throw InvalidRequest(
            "--solid is 3D: give --box six numbers, X0 Y0 Z0 X1 Y1 Z1, or drop it");
    }
    if ((mesh || solid) && boundary != Boundary::hard) {
        throw InvalidRequest(fmt::format("--boundary {} is for a box, and not for {}: drop it",
                                         name(boundary), mesh ? "--mesh" : "--solid"));
    }
    if (box) std::visit([](const auto& given) { dartfield::validate(given); }, *box);
}

void require_period(const DomainOptions& options, Boundary boundary) {
    if (!options.box && boundary == Boundary::periodic) {
        throw InvalidRequest(
            "--boundary periodic needs the period, which the points do not show: give --box");
    }
}

SpaceDomain::SpaceDomain(const DomainOptions& options) {
    if (options.mesh) {
        mesh_ = io::read_mesh(*options.mesh);
        domain_ = Surface{.mesh = mesh_.mesh(), .is_two_sided = options.two_sided};
    } else if (options.solid) {
        mesh_ = io::read_mesh(*options.solid);
        Solid solid{.mesh = mesh_.mesh(), .inset = options.inset.value_or(0)};
        if (options.box) solid.box = std::get<Box3>(*options.box);
        domain_ = solid;
    } else {
        domain_ = std::get<Box3>(*options.box);
    }
}

void SpaceDomain::read_density(const std::filesystem::path& path) {
    density_ = io::read_vertex_density(path, mesh_.vertices.size());
    std::get<Surface>(domain_).density = density_.data();
}

}  // namespace dartfield::cli
