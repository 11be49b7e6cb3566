// The polygons of a GeoJSON file (RFC 7946). The only file here that includes nlohmann-json, whose
// parser and destructor use no recursion; nor does the walk.
#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "dartfield/io.hpp"
#include "io/read/input_file.hpp"
#include "io/text.hpp"

namespace dartfield::io {
namespace {

using Json = nlohmann::json;

Json parse_json(const InputFile& file) try {
    if (trim(file.text()).empty()) file.refuse("the file is empty; save the polygon as GeoJSON");
    return Json::parse(file.text());
} catch (const Json::parse_error& error) {
    if (error.byte > file.text().size()) {
        file.refuse("the file is cut short, or a bracket is not closed; copy or save it again");
    }
    const std::string_view place = file.text().substr(error.byte - 1);
    file.refuse_at(place, fmt::format("this is not valid JSON at {}; correct it, or save the "
                                      "polygon as GeoJSON in UTF-8",
                                      excerpt(place)));
} catch (const Json::out_of_range&) {
    file.refuse("a number is too large for float64; correct it");
}

class PolygonFinder {
public:
    explicit PolygonFinder(const InputFile& file) : file_(&file) {}

    Polygon find(const Json& root) && {
        pending_.push_back(&root);
        while (!pending_.empty()) {
            const Json& object = *pending_.back();
            pending_.pop_back();
            visit(object);
        }
        if (polygon_.rings().empty()) refuse_other_contents();
        return std::move(polygon_);
    }

private:
    void visit(const Json& object) {
        if (object.is_null()) {
            ++others_["null geometry"];
            return;
        }
        const std::string type = type_of(object);
        if (type == "FeatureCollection") {
            queue_all(list(object, type, "features"));
        } else if (type == "GeometryCollection") {
            queue_all(list(object, type, "geometries"));
        } else if (type == "Feature") {
            pending_.push_back(&member(object, type, "geometry"));
        } else if (type == "Polygon") {
            add_part(list(object, type, "coordinates"));
        } else if (type == "MultiPolygon") {
            for (const Json& part : list(object, type, "coordinates")) add_part(part);
        } else if (type == "Point" || type == "MultiPoint" || type == "LineString" ||
                   type == "MultiLineString") {
            ++others_[type];
        } else {
            file_->refuse(
                fmt::format("{} is not a type of GeoJSON; give a Polygon or a MultiPolygon, or "
                            "features of them",
                            excerpt(type)));
        }
    }

    /// Last first, so that they are visited in the order of the file.
    void queue_all(const Json& objects) {
        std::for_each(objects.rbegin(), objects.rend(),
                      [&](const Json& object) { pending_.push_back(&object); });
    }

    [[nodiscard]] std::string type_of(const Json& object) const {
        const auto type = object.find("type");
        if (type == object.end() || !type->is_string()) {
            file_->refuse(fmt::format(
                R"(a JSON {} with no "type" stands for a feature or geometry; save it as GeoJSON)",
                object.type_name()));
        }
        return type->get<std::string>();
    }

    const Json& member(const Json& object, std::string_view type, const char* key) const {
        const auto found = object.find(key);
        if (found == object.end())
            file_->refuse(fmt::format(R"(a {} has no "{}"; add it)", type, key));
        return *found;
    }

    const Json& list(const Json& object, std::string_view type, const char* key) const {
        const Json& found = member(object, type, key);
        if (!found.is_array()) {
            file_->refuse(fmt::format(R"(the "{}" of a {} is a JSON {}; give an array)", key, type,
                                      found.type_name()));
        }
        return found;
    }

    void add_part(const Json& rings) {
        ++parts_;
        if (!rings.is_array()) refuse_ring(0, "is not an array; give [[x, y], [x, y], ...]");
        // Programs write an empty polygon as [] or as [[]].
        if (rings.empty() || (rings.size() == 1 && rings[0].is_array() && rings[0].empty())) {
            ++others_["empty polygon"];
            return;
        }
        for (std::size_t ring = 0; ring < rings.size(); ++ring) {
            polygon_.add_ring(read_ring(rings[ring], ring), ring > 0);
        }
    }

    [[nodiscard]] std::vector<Point2<double>> read_ring(const Json& positions,
                                                        std::size_t ring) const {
        std::vector<Point2<double>> vertices;
        vertices.reserve(positions.size());
        for (const Json& position : positions) {
            if (!positions.is_array() || !position.is_array() || position.size() < 2 ||
                !position[0].is_number() || !position[1].is_number()) {
                refuse_ring(ring, fmt::format("has no pair of numbers at position {}; a Polygon's "
                                              "coordinates are [[[x, y], ...]], and a "
                                              "MultiPolygon's one level deeper",
                                              vertices.size() + 1));
            }
            vertices.push_back({position[0].get<double>(), position[1].get<double>()});
        }
        if (vertices.size() < 3) refuse_ring(ring, "has no area; give it three positions or more");
        return vertices;
    }

    [[noreturn]] void refuse_ring(std::size_t ring, std::string_view problem) const {
        file_->refuse(fmt::format("ring {} of polygon {} {}", ring + 1, parts_, problem));
    }

    [[noreturn]] void refuse_other_contents() const {
        std::string contents;
        for (const auto& [type, count] : others_) {
            contents += fmt::format("{}{} ({})", contents.empty() ? "" : ", ", type, count);
        }
        file_->refuse(fmt::format("there is no polygon, only {}; give a Polygon or a MultiPolygon",
                                  contents.empty() ? "an empty collection" : contents));
    }

    const InputFile* file_;
    std::vector<const Json*> pending_;
    Polygon polygon_;
    std::size_t parts_ = 0;
    /// How many there are of each thing that has no area.
    std::map<std::string, std::size_t> others_;
};

}  // namespace

void Polygon::add_ring(std::vector<Point2<double>> vertices, bool is_hole) {
    rings_.push_back({vertices_.emplace_back(std::move(vertices)), is_hole});
}

Polygon read_polygon(const std::filesystem::path& path) {
    return read_file(
        path, [](const InputFile& file) { return PolygonFinder(file).find(parse_json(file)); });
}

}  // namespace dartfield::io
