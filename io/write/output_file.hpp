// A file that appears whole or not at all.
#pragma once

#include <sys/stat.h>

#include <filesystem>
#include <string>
#include <string_view>

#include "io/system.hpp"

namespace dartfield::io {

/// Bytes go to a temporary file that `commit` renames; the destructor removes one that was not
/// committed. Standard output, pipes and devices cannot be replaced, and are written in place.
///
/// The temporary file has a name because NFS, FAT and others lack `O_TMPFILE`.
class OutputFile {
public:
    explicit OutputFile(const std::filesystem::path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(std::string_view bytes);
    void commit();

    /// Quoted, for messages.
    [[nodiscard]] const std::string& name() const { return name_; }
    /// Empty for an output that is written in place.
    [[nodiscard]] const std::filesystem::path& temporary_path() const { return temporary_path_; }

private:
    void open_temporary(const std::filesystem::path& path, mode_t mode);
    void inherit_access(const struct stat& old);
    /// Passes on the result of a system call, or throws if it stands for a failure.
    int check(int result) const;

    std::string name_;
    std::filesystem::path target_path_;
    std::filesystem::path temporary_path_;
    Descriptor descriptor_;
    bool committed_ = false;
};

}  // namespace dartfield::io
