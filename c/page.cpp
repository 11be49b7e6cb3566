#include "c/page.hpp"

#include "c/domain.hpp"
#include "c/status.hpp"

using namespace dartfield;
using namespace dartfield::c;

static_assert(io::Unit{DARTFIELD_UNIT_PX} == io::Unit::px &&
              io::Unit{DARTFIELD_UNIT_MM} == io::Unit::mm &&
              io::Unit{DARTFIELD_UNIT_CM} == io::Unit::cm &&
              io::Unit{DARTFIELD_UNIT_IN} == io::Unit::in &&
              io::Unit{DARTFIELD_UNIT_PT} == io::Unit::pt);

namespace {

io::Length to_length(const dartfield_length& length) {
    check_choice(length.unit, DARTFIELD_UNIT_PT, "unit");
    return {length.value, static_cast<io::Unit>(length.unit)};
}

std::optional<io::Length> to_side(const dartfield_length& side) {
    return side.value == 0 ? std::nullopt : std::optional(to_length(side));
}

}  // namespace

io::Page c::to_page(const dartfield_page* page) {
    const dartfield_page& given = required_struct(page, "page");
    return {.width = to_side(given.width),
            .height = to_side(given.height),
            .dpi = unless_zero(given.dpi),
            .dot = given.dot,
            .invert = given.invert};
}

dartfield_status dartfield_dot_in_box(const dartfield_length* dot, const dartfield_page* page,
                                      const dartfield_domain* domain, dartfield_format format,
                                      double* width) {
    return guarded([&] {
        check_choice(format, DARTFIELD_FORMAT_PNG, "format");
        required(width, "width") = io::dot_in_box(to_length(required(dot, "dot")), to_page(page),
                                                  to_box(domain), static_cast<io::Format>(format));
    });
}
