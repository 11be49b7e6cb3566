// A folder for the files of a job, which goes when the job ends.
#pragma once

#include <cerrno>
#include <cstdlib>
#include <filesystem>
#include <string>

#include "io/system.hpp"

namespace dartfield::bench {

class ScratchFolder {
public:
    ScratchFolder() : name_(std::filesystem::temp_directory_path() / "dartfield-bench-XXXXXX") {
        if (mkdtemp(name_.data()) == nullptr) io::throw_system_error(errno, "create", name_);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(name_, ignored);
    }

    [[nodiscard]] std::filesystem::path operator/(const char* file) const {
        return std::filesystem::path(name_) / file;
    }

private:
    std::string name_;
};

}  // namespace dartfield::bench
