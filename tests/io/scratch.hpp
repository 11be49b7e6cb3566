// Files for the tests of the formats.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "dartfield/io.hpp"
#include "tests/catch.hpp"

namespace dartfield::io::test {

using PointList = std::vector<Point2<double>>;

inline std::string contents(const std::filesystem::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

/// A new folder, removed with all that it holds at the end of the test.
class Scratch {
public:
    Scratch() {
        std::string pattern = std::filesystem::temp_directory_path() / "dartfield-test-XXXXXX";
        REQUIRE(::mkdtemp(pattern.data()) != nullptr);
        folder_ = pattern;
    }
    Scratch(const Scratch&) = delete;
    Scratch& operator=(const Scratch&) = delete;
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(folder_, ignored);
    }

    std::filesystem::path operator/(std::string_view name) const { return folder_ / name; }

    [[nodiscard]] auto file_count() const {
        return std::distance(std::filesystem::directory_iterator(folder_), {});
    }

    [[nodiscard]] std::filesystem::path file(std::string_view name, std::string_view bytes) const {
        std::ofstream(folder_ / name, std::ios::binary) << bytes;
        return folder_ / name;
    }

    template <Coordinate Real>
    [[nodiscard]] std::filesystem::path written(std::string_view name,
                                                const std::vector<Point2<Real>>& points,
                                                const WriteOptions& options = {},
                                                const WriteColumns<Real>& columns = {}) const {
        PointWriter(folder_ / name).write(points, options, columns);
        return folder_ / name;
    }

private:
    std::filesystem::path folder_;
};

/// The message of the `InvalidRequest` that `action` must throw. It must be one line.
template <typename Action>
std::string refusal(const Action& action) {
    try {
        action();
    } catch (const InvalidRequest& error) {
        const std::string_view message = error.what();
        CHECK(message.find_first_of("\r\n") == std::string::npos);
        return error.what();
    }
    FAIL("nothing was refused");
    return {};
}

inline PointCloud read_bytes(std::string_view name, std::string_view bytes) {
    return read_points(Scratch().file(name, bytes));
}

inline std::string read_refusal(std::string_view name, std::string_view bytes) {
    return refusal([&] { read_bytes(name, bytes); });
}

/// The bytes of a file, and what the message that refuses it must say.
struct BadFile {
    std::string bytes;
    std::string message;
};

template <typename Read>
void check_refusals(const std::string& name, const Read& read, const std::vector<BadFile>& files) {
    for (const BadFile& file : files) {
        CAPTURE(file.bytes);
        CHECK_THAT(refusal([&] { return read(Scratch().file(name, file.bytes)); }),
                   ContainsSubstring(name) && ContainsSubstring(file.message));
    }
}

inline void check_refusals(const std::string& name, const std::vector<BadFile>& files) {
    check_refusals(name, [](const auto& path) { return read_points(path); }, files);
}

}  // namespace dartfield::io::test
