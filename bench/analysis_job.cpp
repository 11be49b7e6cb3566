// Times what `dartfield analyze points.npy -o report.png` does once it has read the points.
#include "bench/analysis_job.hpp"

#include "bench/scratch_folder.hpp"
#include "dartfield/analyze.hpp"
#include "dartfield/io.hpp"

namespace dartfield::bench {

Row analysis_to_png(Sampler& sampler, const Box2& box, const Options& options) {
    const ScratchFolder folder;
    const Points<double> points = sampler.sample(box, options);
    return median_of_runs(options, [&](const Options& next) {
        io::PointWriter(folder / "report.png")
            .write_report(analyze(points, {.box = box, .threads = next.threads}));
        return points.size();
    });
}

}  // namespace dartfield::bench
