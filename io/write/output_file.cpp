#include "io/write/output_file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <random>
#include <system_error>
#include <tuple>

#include "io/text.hpp"

namespace dartfield::io {
namespace {

/// The file that a chain of symbolic links ends at, which need not exist yet. Replacing that file
/// leaves the links as they are, as writing through them would.
std::filesystem::path follow_links(std::filesystem::path path) {
    while (true) {
        std::error_code not_a_link;
        const std::filesystem::path next = std::filesystem::read_symlink(path, not_a_link);
        if (not_a_link) return path;
        path = path.parent_path() / next;
    }
}

}  // namespace

OutputFile::OutputFile(const std::filesystem::path& path) : name_(quote(path.native())) {
    struct stat old{};
    if (is_standard_output(path)) {
        // Opening it by name would lose the position and the append flag of a redirection.
        name_ = "standard output";
        descriptor_ = Descriptor(check(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)));
    } else if (::stat(path.c_str(), &old) != 0) {
        if (errno != ENOENT) throw_system_error(errno, "write", name_);
        open_temporary(path, 0666);
    } else if (S_ISREG(old.st_mode)) {
        // A rename asks only the folder, and would replace a file that its owner has protected.
        check(::access(path.c_str(), W_OK));
        open_temporary(path, 0600);
        inherit_access(old);
    } else {
        descriptor_ = Descriptor(check(::open(path.c_str(), O_WRONLY | O_CLOEXEC)));
    }
}

OutputFile::~OutputFile() {
    if (!committed_ && !temporary_path_.empty()) ::unlink(temporary_path_.c_str());
}

void OutputFile::write(std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_.get(), bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno == EAGAIN) {
            // A parent process may hand over a pipe that does not block.
            pollfd writable{.fd = descriptor_.get(), .events = POLLOUT, .revents = 0};
            ::poll(&writable, 1, -1);
        } else if (errno != EINTR) {
            throw_system_error(errno, "write", name_);
        }
    }
}

void OutputFile::commit() {
    // A network file system may report a full disk only now.
    check(::close(descriptor_.release()));
    if (!temporary_path_.empty()) check(std::rename(temporary_path_.c_str(), target_path_.c_str()));
    committed_ = true;
}

void OutputFile::open_temporary(const std::filesystem::path& path, mode_t mode) {
    // Absolute, since the working directory may change before the points are written.
    target_path_ = follow_links(std::filesystem::absolute(path));
    // Not derived from the target's name, which may already be as long as a name can be.
    std::random_device random;
    temporary_path_ =
        target_path_.parent_path() / fmt::format(".dartfield-{:08x}{:08x}.tmp", random(), random());
    descriptor_ = Descriptor(
        check(::open(temporary_path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode)));
}

void OutputFile::inherit_access(const struct stat& old) {
    // As far as is allowed: only root may give a file away, and FAT has no permissions at all.
    constexpr auto same_owner = static_cast<uid_t>(-1);
    if (::fchown(descriptor_.get(), old.st_uid, old.st_gid) != 0) {
        std::ignore = ::fchown(descriptor_.get(), same_owner, old.st_gid);
    }
    ::fchmod(descriptor_.get(), old.st_mode & 0777);
}

int OutputFile::check(int result) const {
    if (result < 0) throw_system_error(errno, "write", name_);
    return result;
}

}  // namespace dartfield::io
