// What the viewer is asked to show, and the command that gives the same points.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "apps/cli/commands.hpp"
#include "apps/view/painting.hpp"

namespace dartfield::view {

/// A value, so that a copy can go to another thread.
struct Request {
    /// If nothing in it sets the spacing, a count is chosen.
    cli::SampleCommand sampling{};
    /// To be thinned, in place of a domain.
    std::optional<std::filesystem::path> cloud{};
    /// A file whose kind is still to be found. It takes the place of all the above files.
    std::optional<std::filesystem::path> dropped{};
    /// Changes whenever the files must be read again.
    int revision = 0;

    /// These three take the place of the maps' files, and of the box.
    std::shared_ptr<const Painting> density{};
    std::shared_ptr<const Painting> mask{};
    std::optional<Box2> window{};

    bool records_rounds = false;
};

/// Whether it has a box, a mesh or any file that says where points go.
[[nodiscard]] bool names_a_domain(const cli::SampleCommand& command);

/// With its dropped file as a density, a polygon, a mesh or a cloud. It may read the file, and
/// throws `InvalidRequest` for an extension that is none of these.
[[nodiscard]] Request with_dropped_file(const Request& request);

struct FileOption {
    std::string_view flag;
    std::filesystem::path file;
};

/// Every file that it reads.
[[nodiscard]] std::vector<FileOption> file_options(const Request& request);

/// As a POSIX shell would read it back.
[[nodiscard]] std::string shell_word(std::string_view text);

/// The options that `dartfield sample` and the viewer share, each after a space, and without the
/// cloud. It saves any painting, since an option must name a file.
[[nodiscard]] std::string options_text(const Request& request,
                                       const std::optional<cli::AnyBox>& box);

}  // namespace dartfield::view
