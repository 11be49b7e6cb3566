#include "apps/cli/sample_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "apps/cli/values.hpp"

namespace dartfield::cli {

SampleReport::SampleReport(const Options& options, const std::optional<AnyBox>& box,
                           const Summary& summary, std::span<const std::uint8_t> classes)
    : box_(box), summary_(summary), seed_(options.seed) {
    for (const Class& asked : options.classes) tallies_.push_back({asked});
    for (const std::uint8_t index : classes) ++tallies_[index].count;
}

Json SampleReport::json(Dtype dtype) const {
    Json figures{{"count", summary_.count}, {"radius", summary_.radius}};
    if (box_) figures["box"] = corners_of(*box_);
    figures.update({{"seed", seed_},
                    {"backend", name(summary_.backend)},
                    {"dtype", name(input_ ? input_->dtype : dtype)},
                    {"seconds", summary_.seconds}});
    if (input_) figures.update({{"input_count", input_->count}, {"left_out", input_->left_out}});
    if (dot_) figures["dot"] = *dot_;
    for (const Tally& tally : tallies_) {
        figures["classes"].push_back(
            {{"radius", tally.asked.radius}, {"count", tally.count}, {"missing", tally.missing()}});
    }
    return figures;
}

std::string SampleReport::line() const {
    if (summary_.count == 0) return why_empty();
    std::string text = fmt::format("{} point{}{}, radius {}, seed {}, {} in {} on {}",
                                   count_text(summary_.count), summary_.count == 1 ? "" : "s",
                                   input_ ? " of " + count_text(input_->count) : class_counts(),
                                   summary_.radius, seed_, input_ ? "thinned" : "sampled",
                                   duration_text(summary_.seconds), name(summary_.backend));
    if (input_ && !input_->left_out.empty()) {
        text += fmt::format("; this format cannot hold {:?}, as .csv can",
                            fmt::join(input_->left_out, ", "));
    }
    return text;
}

std::string SampleReport::why_empty() const {
    if (dot_) {
        return "no dots: the picture is blank where dots may go, or has too little ink for one";
    }
    if (input_) return "no points: the cloud has none";
    if (box_ && std::holds_alternative<Box2>(*box_)) {
        return "no points: the polygon, the maps or the fixed points leave no room in the box";
    }
    return "no points: the domain, its inset, the maps or the fixed points leave no room";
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
