#include "apps/cli/sample_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "apps/cli/values.hpp"

namespace dartfield::cli {

SampleReport::SampleReport(const Options& options, const Box2& box, const Summary& summary,
                           std::span<const std::uint8_t> classes)
    : box_(box), summary_(summary), seed_(options.seed) {
    for (const Class& asked : options.classes) tallies_.push_back({asked});
    for (const std::uint8_t index : classes) ++tallies_[index].count;
}

Json SampleReport::json(Dtype dtype) const {
    Json figures{{"count", summary_.count},
                 {"radius", summary_.radius},
                 {"box", {box_.low[0], box_.low[1], box_.high[0], box_.high[1]}},
                 {"seed", seed_},
                 {"backend", name(summary_.backend)},
                 {"dtype", name(dtype)},
                 {"seconds", summary_.seconds}};
    if (dot_) figures["dot"] = *dot_;
    for (const Tally& tally : tallies_) {
        figures["classes"].push_back(
            {{"radius", tally.asked.radius}, {"count", tally.count}, {"missing", tally.missing()}});
    }
    return figures;
}

std::string SampleReport::line() const {
    if (summary_.count == 0) {
        if (dot_)
            return "no dots: the picture is blank where dots may go, or has too little ink for one";
        return "no points: the polygon, the maps or the fixed points leave no room in the box";
    }
    return fmt::format("{} point{}{}, radius {}, seed {}, sampled in {} on {}",
                       count_text(summary_.count), summary_.count == 1 ? "" : "s", class_counts(),
                       summary_.radius, seed_, duration_text(summary_.seconds),
                       name(summary_.backend));
}

bool SampleReport::falls_short() const {
    return summary_.count == 0 ||
           std::ranges::any_of(tallies_, [](const Tally& tally) { return tally.missing() > 0; });
}

std::string SampleReport::class_counts() const {
    std::vector<std::string> counts;
    for (const Tally& tally : tallies_) {
        std::string text = fmt::format("class {}: {}", counts.size(), count_text(tally.count));
        if (tally.missing() > 0) {
            text += fmt::format(" of {}, as no more fit", count_text(*tally.asked.count));
        }
        counts.push_back(text);
    }
    return counts.empty() ? "" : fmt::format(" ({})", fmt::join(counts, "; "));
}

}  // namespace dartfield::cli
