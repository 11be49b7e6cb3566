#include <cstdio>
#include <dartfield/analyze.hpp>
#include <dartfield/dartfield.hpp>
#include <dartfield/io.hpp>

int main() {
    dartfield::Analyzer analyzer({.periodic = true});
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        analyzer.add(dartfield::sample(
            {}, {.radius = 0.02, .boundary = dartfield::Boundary::periodic, .seed = seed}));
    }
    const dartfield::Analysis analysis = analyzer.result();
    std::printf("relative radius %.2f\n", analysis.relative_radius);
    dartfield::io::PointWriter("report.png").write_report(analysis, "Four seeds");
}
