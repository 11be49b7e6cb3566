// Every option with every other, against the plain reading of the rules in truth.hpp.
#include <string>

#include "tests/sampler/random_request.hpp"

namespace dartfield::test {
namespace {

template <Coordinate Real>
bool are_equal(const Points<Real>& a, const Points<Real>& b) {
    return same_bytes(a, b) && same_bytes(a.radii(), b.radii()) &&
           same_bytes(a.classes(), b.classes()) && a.summary().radius == b.summary().radius;
}

/// Returns false if the request was for a count, and its region is empty.
template <Coordinate Real>
bool try_request(Sampler& sampler, const RandomRequest& request) {
    const Box2& box = request.box;
    const Options options = on_subject(request.options);
    Points<Real> points;
    try {
        points = sampler.sample<Real>(box, options);
    } catch (const InvalidRequest& error) {
        // A thin box far from the origin may need more digits for a count than float32 has.
        const std::string message = error.what();
        CAPTURE(message);
        REQUIRE(options.count);
        REQUIRE((message.find("no room") != std::string::npos ||
                 message.find("float32") != std::string::npos));
        return false;
    }
    const std::vector<Placed> all = placed(points);
    if (options.count) REQUIRE(points.size() == *options.count);
    for (std::size_t index = 0; index < options.classes.size(); ++index) {
        const auto count =
            static_cast<std::uint64_t>(std::ranges::count(all, index, &Placed::class_index));
        REQUIRE(count <= options.classes[index].count.value_or(count));
    }
    REQUIRE(points.size() <= count_bound(box, options));
    require_lawful(all, box, options, points.summary().radius);
    require_maximal(all, box, options, allowed_gap<Real>(box, 0));

    Options other = on_cpu(options);
    other.threads = 1;
    REQUIRE(are_equal(points, sampler.sample<Real>(box, other)));
    return true;
}

void try_requests(std::uint64_t first_seed, int count, double most_side) {
    Sampler sampler = subject_sampler();
    int sampled = 0;
    for (std::uint64_t seed = first_seed; seed < first_seed + count; ++seed) {
        CAPTURE(seed);
        const RandomRequest request(seed, most_side, subject_backend() != Backend::raster);
        sampled += seed % 3 == 0 ? try_request<float>(sampler, request)
                                 : try_request<double>(sampler, request);
    }
    REQUIRE(sampled >= 0.95 * count);
}

}  // namespace

TEST_CASE("any mixture of options is lawful, maximal and the same as on one core") {
    try_requests(0, subject_backend() == Backend::raster ? 25 : 150, 25);
}

TEST_CASE("thousands more mixtures are", "[.long]") {
    try_requests(1000, 3000, 40);
}

TEST_CASE("mixtures that span many tiles and chunks give the same bytes as on one core") {
    Sampler sampler = subject_sampler();
    for (std::uint64_t seed = 0; seed < (subject_backend() == Backend::cuda ? 300U : 8U); ++seed) {
        CAPTURE(seed);
        const RandomRequest request(seed, 400, subject_backend() != Backend::raster);
        const Options options = on_subject(request.options);
        Options other = on_cpu(options);
        other.threads = 1;
        REQUIRE(
            are_equal(sampler.sample(request.box, options), sampler.sample(request.box, other)));
    }
}

}  // namespace dartfield::test
