// The 3D domain that the options of `sample` or `check` name.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "apps/cli/commands.hpp"
#include "dartfield/io.hpp"

namespace dartfield::cli {

/// Whether they name a mesh, a solid or a 3D box.
[[nodiscard]] bool is_in_space(const DomainOptions& options);

/// Throws `InvalidRequest` if they contradict each other, or the box is not valid.
void validate(const DomainOptions& options, Boundary boundary);

/// For points that are read: throws `InvalidRequest` if they are periodic in no given box.
void require_period(const DomainOptions& options, Boundary boundary);

/// Owns the mesh that the domain shows.
class SpaceDomain {
public:
    /// The options must be valid, and in space. Throws what `io::read_mesh` does.
    explicit SpaceDomain(const DomainOptions& options);
    SpaceDomain(const SpaceDomain&) = delete;
    SpaceDomain& operator=(const SpaceDomain&) = delete;
    ~SpaceDomain() = default;

    /// Only for a surface. Throws what `io::read_vertex_density` does.
    void read_density(const std::filesystem::path& path);

    [[nodiscard]] const Domain3& get() const { return domain_; }
    /// 0 for a box.
    [[nodiscard]] std::uint64_t triangle_count() const { return mesh_.triangles.size(); }

private:
    io::TriangleMesh mesh_;
    std::vector<float> density_;
    Domain3 domain_;
};

}  // namespace dartfield::cli
