// An output appears whole or not at all, and behaves as writing to its path would.
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <thread>

#include "io/system.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

namespace fs = std::filesystem;

const PointList one_point{{1, 2}};
const std::string one_point_csv = "x,y\n1,2\n";
const PointList many_points(100000, {0.123456789, 0.987654321});

class IgnoredSignal {
public:
    explicit IgnoredSignal(int signal) : signal_(signal), handler_(std::signal(signal, SIG_IGN)) {}
    IgnoredSignal(const IgnoredSignal&) = delete;
    IgnoredSignal& operator=(const IgnoredSignal&) = delete;
    ~IgnoredSignal() { static_cast<void>(std::signal(signal_, handler_)); }

private:
    int signal_;
    void (*handler_)(int);
};

/// Stands in for a full disk.
class FileSizeLimit {
public:
    explicit FileSizeLimit(rlim_t bytes) {
        ::getrlimit(RLIMIT_FSIZE, &old_);
        const rlimit limit{bytes, old_.rlim_max};
        ::setrlimit(RLIMIT_FSIZE, &limit);
    }
    FileSizeLimit(const FileSizeLimit&) = delete;
    FileSizeLimit& operator=(const FileSizeLimit&) = delete;
    ~FileSizeLimit() { ::setrlimit(RLIMIT_FSIZE, &old_); }

private:
    IgnoredSignal ignored_{SIGXFSZ};
    rlimit old_{};
};

/// The name that a shell would give for the end of a pipe.
std::string path_of(const Descriptor& descriptor) {
    return "/dev/fd/" + std::to_string(descriptor.get());
}

struct Pipe {
    Pipe() {
        std::array<int, 2> ends{};
        REQUIRE(::pipe(ends.data()) == 0);
        out = Descriptor(ends[0]);
        in = Descriptor(ends[1]);
    }
    Descriptor out;
    Descriptor in;
};

/// A writer that was opened while standard output led to `target`.
PointWriter standard_output_to(const Descriptor& target, std::string_view name) {
    REQUIRE(std::fflush(stdout) == 0);
    const Descriptor original(::dup(STDOUT_FILENO));
    ::dup2(target.get(), STDOUT_FILENO);
    PointWriter writer(name);
    ::dup2(original.get(), STDOUT_FILENO);
    return writer;
}

}  // namespace

TEST_CASE("the old file stays until the new one is whole", "[io]") {
    const Scratch scratch;
    const fs::path path = scratch.file("p.csv", "old");
    {
        const PointWriter abandoned(path);
        CHECK(fs::exists(abandoned.temporary_path()));
        CHECK(abandoned.temporary_path().parent_path() == path.parent_path());
    }
    CHECK(scratch.file_count() == 1);

    PointWriter writer(path);
    writer.write(one_point, {.progress = [&](double) { CHECK(contents(path) == "old"); }});
    CHECK(contents(path) == one_point_csv);
    CHECK(scratch.file_count() == 1);
    CHECK_THAT(refusal([&] { writer.write(one_point); }), ContainsSubstring("new writer"));
}

TEST_CASE("a write that fails leaves the old file and nothing else", "[io]") {
    const std::string name = GENERATE("p.npy", "p.csv", "p.ply", "p.geojson", "p.svg", "p.png");
    const Scratch scratch;
    const fs::path path = scratch.file(name, "old");

    SECTION("for lack of room") {
        const auto write = [&] {
            const FileSizeLimit limit(1000);
            PointWriter(path).write(many_points, {.radius = 0.1});
        };
        CHECK_THROWS_WITH(write(), ContainsSubstring(name) && ContainsSubstring("make room"));
    }
    SECTION("because the progress callback throws") {
        const WriteOptions options{.radius = 0.1, .progress = [](double) { throw Cancelled(); }};
        CHECK_THROWS_AS(PointWriter(path).write(many_points, options), Cancelled);
    }
    CHECK(contents(path) == "old");
    CHECK(scratch.file_count() == 1);
}

TEST_CASE("progress rises to 1 on the calling thread", "[io]") {
    std::vector<double> shares;
    bool on_caller = true;
    const auto record = [&, caller = std::this_thread::get_id()](double share) {
        shares.push_back(share);
        on_caller = on_caller && std::this_thread::get_id() == caller;
    };
    const int threads = GENERATE(1, 2);
    PointWriter("/dev/null").write(many_points, {.threads = threads, .progress = record});
    CHECK(on_caller);
    CHECK(std::ranges::is_sorted(shares));
    // Another thread may take every chunk, which leaves only the last report.
    REQUIRE(shares.size() >= (threads == 1 ? 3U : 1U));
    CHECK(shares.back() == 1);
}

TEST_CASE("a path that cannot be written is refused on opening", "[io]") {
    const Scratch scratch;
    fs::create_directory(scratch / "folder.csv");
    fs::create_symlink("loop.csv", scratch / "loop.csv");
    for (const char* name : {"missing/p.csv", "folder.csv", "loop.csv"}) {
        CHECK_THAT(refusal([&] { return PointWriter(scratch / name); }), ContainsSubstring(name));
    }
    CHECK(scratch.file_count() == 2);
}

TEST_CASE("permissions are the old file's, or those of any new file", "[io]") {
    const Scratch scratch;
    const auto permissions = [](const fs::path& path) { return fs::status(path).permissions(); };
    const fs::path old = scratch.file("old.csv", "");
    CHECK(permissions(scratch.written("new.csv", one_point)) == permissions(old));

    constexpr auto unusual = static_cast<fs::perms>(0646);
    fs::permissions(old, unusual);
    CHECK(permissions(scratch.written("old.csv", one_point)) == unusual);
}

TEST_CASE("a symbolic link is written through, even before its target exists", "[io]") {
    const Scratch scratch;
    fs::create_directory(scratch / "runs");
    fs::create_symlink("runs/1.csv", scratch / "latest.csv");
    CHECK(fs::is_symlink(scratch.written("latest.csv", many_points)));
    CHECK(fs::is_symlink(scratch.written("latest.csv", one_point)));
    CHECK(contents(scratch / "runs/1.csv") == one_point_csv);
}

TEST_CASE("the longest name that a folder allows can be written", "[io]") {
    CHECK(contents(Scratch().written(std::string(251, 'p') + ".csv", one_point)) == one_point_csv);
}

TEST_CASE("standard output takes CSV and keeps its redirection", "[io]") {
    const std::string name = GENERATE("-", "/dev/stdout");
    const Scratch scratch;
    const fs::path log = scratch.file("log", "earlier\n");
    PointWriter writer =
        standard_output_to(Descriptor(::open(log.c_str(), O_WRONLY | O_APPEND)), name);
    CHECK(writer.temporary_path().empty());
    writer.write(one_point);
    CHECK(contents(log) == "earlier\n" + one_point_csv);
}

TEST_CASE("points pass through a pipe, even one that does not block", "[io]") {
    Pipe pipe;
    ::fcntl(pipe.in.get(), F_SETFL, O_NONBLOCK);
    PointWriter writer = standard_output_to(pipe.in, standard_output);
    const std::jthread sender([&] {
        writer.write(many_points);
        pipe.in = {};
    });
    const bool arrived = read_points(path_of(pipe.out)).xy == many_points;
    CHECK(arrived);
}

TEST_CASE("a closed pipe is an error", "[io]") {
    const IgnoredSignal ignored(SIGPIPE);
    Pipe pipe;
    PointWriter writer(path_of(pipe.in));
    pipe.out = {};
    CHECK_THROWS_AS(writer.write(many_points), Error);
}

}  // namespace dartfield::io::test
