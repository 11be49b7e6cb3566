// Whatever is wrong with a call comes back as a status and a message.
#include <new>
#include <thread>

#include "tests/c/calls.hpp"

namespace dartfield::test {

TEST_CASE("a bad option is named") {
    static constexpr dartfield_class later_class{.radius = 0.1, .reserved = {1}};
    static constexpr dartfield_ring later_ring{.reserved = {1}};
    static constexpr dartfield_ring null_ring{.vertex_count = 3};
    const auto [options, message] = GENERATE(table<dartfield_options, std::string>({
        {dartfield_options{}, "give a radius or a count"},
        {{.radius = -1}, "the radius is -1"},
        {{.radius = 0.1, .count = 5}, "give one of them"},
        {{.radius = 0.1, .threads = -2}, "threads is -2"},
        {{.radius = 0.1, .boundary = 3}, "the boundary is 3"},
        {{.radius = 0.1, .dtype = -1}, "the dtype is -1"},
        {{.radius = 0.1, .backend = 256}, "the backend is 256"},
        {{.radius = 0.1, .reserved = {0, 1}}, "`options` has a reserved word"},
        {{.class_count = 1}, "`classes` is NULL"},
        {{.radius = 0.1, .class_distance_count = 1}, "`class_distances` is NULL"},
        {{.radius = 0.1, .ring_count = 1}, "`polygon` is NULL"},
        {{.radius = 0.1, .fixed_count = 1}, "`fixed` is NULL"},
        {{.radius = 0.1, .fixed_3d_count = 1}, "`fixed_3d` is NULL"},
        {{.classes = &later_class, .class_count = 1}, "`classes` has a reserved word"},
        {{.radius = 0.1, .polygon = &later_ring, .ring_count = 1}, "`polygon` has a reserved word"},
        {{.radius = 0.1, .polygon = &null_ring, .ring_count = 1}, "`vertices` is NULL"},
    }));
    CHECK_THAT(refusal(try_sample(new_sampler().get(), options)), ContainsSubstring(message));
}

TEST_CASE("a bad map is named") {
    static constexpr float texel = 1;
    const auto [map, message] = GENERATE(table<dartfield_map, std::string>({
        {dartfield_map{}, "the mask has no texels"},
        {{.texel = 256}, "the texel is 256"},
        {{.memory = 2}, "the memory is 2"},
        {{.reserved = {1}}, "`mask` has a reserved word"},
        {{.data = &texel, .width = 1, .height = 1, .layers = -1}, "has -1 layers"},
        {{.data = &texel, .width = 1, .height = 1, .memory = DARTFIELD_MEMORY_DEVICE},
         "a map on the device"},
        {{.texture = 1}, "a map on the device"},
    }));
    const dartfield_options options{.radius = 0.1, .backend = DARTFIELD_BACKEND_CPU, .mask = &map};
    CHECK_THAT(refusal(try_sample(new_sampler().get(), options)), ContainsSubstring(message));
}

TEST_CASE("a stream reaches C++, where the cpu backend refuses it") {
    int not_a_stream = 0;
    const dartfield_options options{
        .radius = 0.1, .backend = DARTFIELD_BACKEND_CPU, .stream = &not_a_stream};
    CHECK_THAT(refusal(try_sample(new_sampler().get(), options)), ContainsSubstring("CUDA stream"));
}

TEST_CASE("a bad domain is named") {
    const auto [domain, message] = GENERATE(table<dartfield_domain, std::string>({
        {dartfield_domain{}, "the box runs from 0 to 0"},
        {{.high = {1, 1, 1}}, "third coordinate"},
        {{.shape = 4, .high = {1, 1}}, "the shape is 4"},
        {{.high = {1, 1}, .reserved = {1}}, "`domain` has a reserved word"},
    }));
    CHECK_THAT(refusal(try_sample(new_sampler().get(), {.radius = 0.1}, domain)),
               ContainsSubstring(message));
}

TEST_CASE("a handle that cannot be made is NULL") {
    const auto earlier = new_sampler();
    dartfield_sampler* sampler = earlier.get();
    CHECK_THAT(refusal(dartfield_sampler_create(2, &sampler)), ContainsSubstring("context is 2"));
    CHECK(sampler == nullptr);
}

TEST_CASE("a null pointer is named") {
    const auto owner = new_sampler();
    dartfield_sampler* const sampler = owner.get();
    const dartfield_domain* const domain = &unit_square;
    const dartfield_options options{.radius = 0.1};
    dartfield_points* points = nullptr;
    dartfield_summary summary{};
    const auto names = [](const std::string& name, dartfield_status status) {
        CHECK_THAT(refusal(status), ContainsSubstring("`" + name + "` is NULL"));
    };
    names("sampler", dartfield_sample(nullptr, domain, &options, &points, &summary));
    names("domain", dartfield_sample(sampler, nullptr, &options, &points, &summary));
    names("options", dartfield_sample(sampler, domain, nullptr, &points, &summary));
    names("points", dartfield_sample(sampler, domain, &options, nullptr, &summary));
    names("summary", dartfield_sample(sampler, domain, &options, &points, nullptr));
    names("out", dartfield_sample_into(sampler, domain, &options, nullptr, 4096, &summary));
    names("out", dartfield_sample_into_device(sampler, domain, &options, nullptr, 4096, &summary));
    names("columns",
          dartfield_sample_columns_into(sampler, domain, &options, nullptr, 0, nullptr, &summary));
    names("call", dartfield_sample_async(sampler, domain, &options, nullptr, 0, nullptr));
    names("count", dartfield_count_bound(domain, &options, nullptr));
    names("count", dartfield_backends(nullptr, 0, nullptr));
    names("statuses", dartfield_backends(nullptr, 1, nullptr));
    names("sampler", dartfield_sampler_create(DARTFIELD_CONTEXT_HEADLESS, nullptr));
    names("stop", dartfield_stop_create(nullptr));
    names("stop", dartfield_stop_request(nullptr));

    CHECK(dartfield_points_data(nullptr) == nullptr);
    CHECK(dartfield_points_radii(nullptr) == nullptr);
    CHECK(dartfield_points_classes(nullptr) == nullptr);
    CHECK(dartfield_map_source_device(nullptr) == nullptr);
    dartfield_points_destroy(nullptr);
    dartfield_map_source_destroy(nullptr);
    dartfield_sampler_destroy(nullptr);
    dartfield_stop_destroy(nullptr);
    dartfield_vertex_target_destroy(nullptr);
}

TEST_CASE("no exception crosses, even from a callback") {
    const auto run_out = [](double, void*) -> int32_t { throw std::bad_alloc(); };
    const auto throw_a_number = [](double, void*) -> int32_t { throw 1; };
    const auto sampler = new_sampler();
    CHECK(try_sample(sampler.get(), {.radius = 0.1, .progress = {run_out}}) ==
          DARTFIELD_OUT_OF_MEMORY);
    CHECK(try_sample(sampler.get(), {.radius = 0.1, .progress = {throw_a_number}}) ==
          DARTFIELD_ERROR);
}

TEST_CASE("each thread has its own last error, which a success leaves alone") {
    const std::string message = refusal(dartfield_stop_request(nullptr));
    std::string at_first = "unset";
    std::thread([&] {
        at_first = dartfield_last_error();
        dartfield_backends(nullptr, 0, nullptr);
    }).join();
    CHECK(at_first.empty());
    require_ok(try_sample(new_sampler().get(), {.radius = 0.1}));
    CHECK(dartfield_last_error() == message);
}

}  // namespace dartfield::test
