// Images and arrays as maps: what each use makes of a pixel, which way is up, and damaged files.
#include <cmath>
#include <limits>

#include "tests/io/image_files.hpp"
#include "tests/io/scratch.hpp"

namespace dartfield::io::test {
namespace {

using namespace std::string_literals;
using Values = std::vector<double>;
using enum MapUse;

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr auto big = std::endian::big;

Image read(const std::string& bytes, MapUse use = density) {
    return read_map(Scratch().file("map", bytes), use);
}

/// Every `step`th texel of every `step`th row, as the sampler would see them.
Values values(const Image& image, int step = 1) {
    const Map map = image.map();
    const auto at = [&](int index) -> double {
        if (map.texel == Texel::u8)
            return static_cast<const std::uint8_t*>(map.data)[index] / 255.0;
        if (map.texel == Texel::u16)
            return static_cast<const std::uint16_t*>(map.data)[index] / 65535.0;
        if (map.texel == Texel::f32) return static_cast<const float*>(map.data)[index];
        return static_cast<const double*>(map.data)[index];
    };
    Values all;
    for (int row = 0; row < map.layers * map.height; row += step) {
        for (int column = 0; column < map.width; column += step) {
            all.push_back(at(row * map.width + column));
        }
    }
    return all;
}

void check_near(const Values& found, const Values& expected, double margin = 1e-5) {
    CAPTURE(found, expected);
    CHECK(std::ranges::equal(
        found, expected, [&](double a, double b) { return a == b || std::abs(a - b) <= margin; }));
}

void check_map(const std::string& bytes, MapUse use, const Values& expected) {
    CAPTURE(bytes);
    check_near(values(read(bytes, use)), expected);
}

void check_bad_maps(MapUse use, const std::vector<BadFile>& files) {
    check_refusals("bad.map", [&](const auto& path) { return read_map(path, use); }, files);
}

std::string png_row(std::uint32_t width, PngFile::Kind kind, int depth, const std::string& row,
                    const std::string& chunks = "") {
    return PngFile{.width = width, .kind = kind, .depth = depth, .rows = {row}, .before = chunks}
        .bytes();
}

std::string samples16(const std::vector<std::uint16_t>& samples) {
    return packed(samples, big);
}

}  // namespace

TEST_CASE("each use has its own meaning for colour and transparency", "[io]") {
    const std::string png =
        png_row(4, PngFile::rgba, 8,
                octets({255, 0, 0, 255, 0, 0, 1, 255, 128, 128, 128, 51, 255, 255, 255, 0}));
    check_map(png, density, {0.299, 0.114 / 255, 0.2 * 128 / 255, 0});
    check_map(png, spacing, {0.299, 0.114 / 255, 128 / 255.0, infinity});
    check_map(png, mask, {1, 1, 1, 0});
    check_map(png, picture, {0.2126, 0.0722 / 255 / 12.92, 0.215861, 1});

    const Image image = read(png, picture);
    CHECK(image.alpha == std::vector<std::uint8_t>{255, 255, 51, 0});
    CHECK(image.alpha_map()->data == image.alpha.data());
    CHECK(image.map().is_top_first);
    const Image opaque = read(png_row(1, PngFile::grey_alpha, 8, octets({7, 255})), picture);
    CHECK_FALSE(opaque.alpha_map());
}

TEST_CASE("every kind of PNG is read, and 16 bits are kept", "[io]") {
    const std::string clear_white = png_chunk("tRNS", samples16({255, 255, 255}));
    const std::string palette = png_chunk("PLTE", octets({51, 51, 51, 255, 255, 255, 0, 255, 0})) +
                                png_chunk("tRNS", octets({255, 0}));
    check_map(png_row(3, PngFile::grey, 1, octets({0b10100000})), density, {1, 0, 1});
    check_map(png_row(2, PngFile::grey, 4, octets({0x3f})), density, {0.2, 1});
    check_map(png_row(2, PngFile::grey_alpha, 16, samples16({65535, 13107, 0, 65535})), density,
              {0.2, 0});
    check_map(png_row(1, PngFile::rgb, 16, samples16({0, 0, 13107})), density, {0.2 * 0.114});
    check_map(png_row(2, PngFile::rgb, 8, octets({255, 255, 255, 51, 51, 51}), clear_white),
              density, {0, 0.2});
    check_map(png_row(3, PngFile::palette, 2, octets({0b00011000}), palette), density,
              {0.2, 0, 0.587});

    // Of 2 x 2 pixels, the first and the sixth pass hold one each, and the seventh a row.
    const PngFile interlaced{.width = 2,
                             .height = 2,
                             .is_interlaced = true,
                             .rows = {octets({1}), octets({2}), octets({3, 4})}};
    CHECK(read(interlaced.bytes()).texels == Image::Texels(std::vector<std::uint8_t>{1, 2, 3, 4}));
    const std::vector<std::uint16_t> deep{1, 256, 65534};
    const std::string gamma = png_chunk("gAMA", packed<int>({45455}, big));
    CHECK(read(png_row(3, PngFile::grey, 16, samples16(deep), gamma)).texels ==
          Image::Texels(deep));
}

TEST_CASE("every kind of JPEG is read", "[io]") {
    const bool is_progressive = GENERATE(false, true);
    const auto check_pixel = [&](J_COLOR_SPACE given, J_COLOR_SPACE stored,
                                 const std::string& pixel, double expected) {
        const JpegFile jpeg{given, stored, is_progressive, {{pixel}}};
        check_near(values(read(jpeg.bytes()), JpegFile::block), {expected}, 0.01);
    };
    check_pixel(JCS_GRAYSCALE, JCS_GRAYSCALE, octets({51}), 0.2);
    check_pixel(JCS_RGB, JCS_YCbCr, octets({255, 0, 0}), 0.299);
    // Full magenta and yellow under 20% of black, as Adobe stores them.
    check_pixel(JCS_CMYK, JCS_CMYK, octets({255, 0, 0, 204}), 0.8 * 0.299);
    check_pixel(JCS_CMYK, JCS_YCCK, octets({255, 0, 0, 204}), 0.8 * 0.299);
}

TEST_CASE("each Exif orientation is turned upright", "[io]") {
    // What is stored as 123 above 456 is shown as these rows. 0 and 9 are not orientations.
    const std::vector<std::vector<int>> shown{
        {1, 2, 3, 4, 5, 6}, {1, 2, 3, 4, 5, 6}, {3, 2, 1, 6, 5, 4}, {6, 5, 4, 3, 2, 1},
        {4, 5, 6, 1, 2, 3}, {1, 4, 2, 5, 3, 6}, {4, 1, 5, 2, 6, 3}, {6, 3, 5, 2, 4, 1},
        {3, 6, 2, 5, 1, 4}, {1, 2, 3, 4, 5, 6}};
    const auto tag = static_cast<std::uint16_t>(GENERATE(range(0, 10)));
    const std::string exif = exif_orientation(tag, GENERATE(std::endian::big, std::endian::little));
    CAPTURE(tag);
    Values expected;
    for (const int value : shown[tag]) expected.push_back(value / 255.0);

    const JpegFile jpeg{.pixels = {{"\1", "\2", "\3"}, {"\4", "\5", "\6"}},
                        .app1_markers = {"http://ns.adobe.com/xap/1.0/", "Exif\0\0"s + exif}};
    check_near(values(read(jpeg.bytes()), JpegFile::block), expected);

    PngFile png{.width = 3,
                .height = 2,
                .kind = PngFile::grey_alpha,
                .rows = {"\1\1\2\2\3\3", "\4\4\5\5\6\6"}};
    (tag % 2 == 0 ? png.before : png.after) = png_chunk("eXIf", exif);
    const Image image = read(png.bytes(), picture);
    CHECK(std::ranges::equal(image.alpha, shown[tag]));
    CHECK(image.width == (tag >= 5 && tag <= 8 ? 2 : 3));
}

TEST_CASE("every kind of Netpbm file is read", "[io]") {
    check_map("P1\n3 2\n101\n0 1 1\n", density, {0, 1, 0, 1, 0, 0});
    check_map("P4 3 2\n" + octets({0b10111111, 0b01100000}), density, {0, 1, 0, 1, 0, 0});
    check_map("P2\r\n# by hand\r\n2 # wide\r\n1\r\n1000\r\n1 # dim\r\n1000", density, {0.001, 1});
    check_map("P3 1 1 5 5 0 0\n", density, {0.299});
    check_map("P5 2 1 255\n\n#", density, {10 / 255.0, 35 / 255.0});
    check_map("P5\r\n2 1\r\n255\r\n\n ", density, {10 / 255.0, 32 / 255.0});
    check_map("P5 2 1 4095# twelve bits\n" + samples16({819, 4095}), spacing, {0.2, 1});
    check_map("P6 1 1 255\n" + octets({0, 255, 0}), density, {0.587});
}

TEST_CASE("an array's integers are shares as a density, and lengths as a spacing", "[io]") {
    const std::string bytes = npy("|u1", "1, 2", octets({51, 255}));
    const std::string words = npy(">u2", "1, 2", samples16({13107, 1}));
    check_map(bytes, density, {0.2, 1});
    check_map(bytes, spacing, {51, 255});
    check_map(bytes, picture, {0.033105, 1});
    check_map(words, density, {0.2, 1 / 65535.0});
    check_map(words, spacing, {13107, 1});
    check_map(npy("<i8", "1, 2", packed<std::int64_t>({0, 1})), density, {0, 1});
    check_map(npy("|b1", "1, 2", octets({0, 1})), density, {0, 1});
    check_map(npy(">f2", "1, 3", samples16({0x3e00, 0x03ff, 0x7c00})), spacing,
              {1.5, 0x3ffp-24, infinity});
    check_map(npy("<f8", "1, 3", packed<double>({0, 1e-300, 7})), mask, {0, 1, 1});
    CHECK(values(read(npy("<f8", "1, 1", packed<double>({0.1})))) == Values{0.1});
}

TEST_CASE("an array is indexed by class, y and x, in either order", "[io]") {
    const Image image = read(
        GENERATE(npy("|i1", "2, 2, 3", octets({1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12})),
                 npy("|i1", "2, 2, 3", octets({1, 7, 4, 10, 2, 8, 5, 11, 3, 9, 6, 12}), "True")),
        spacing);
    CHECK(values(image) == Values{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12});
    CHECK((image.layers == 2 && image.height == 2 && image.width == 3 && !image.is_top_first));
}

TEST_CASE("layers of different formats are stacked the same way up", "[io]") {
    const Scratch scratch;
    std::vector paths{scratch.file("a.pgm", "P2 1 2 5 1 2"),
                      scratch.file("b.npy", npy("<f4", "2, 1", packed<float>({0.25, 0.5})))};
    CHECK(values(read_map_layers(paths, density)) == Values{0.2, 0.4, 0.5, 0.25});

    paths[1] = scratch.file(
        "b.png",
        PngFile{.height = 2, .kind = PngFile::grey_alpha, .rows = {"\1\2", "\3\4"}}.bytes());
    CHECK(read_map_layers(paths, picture).alpha == std::vector<std::uint8_t>{255, 255, 2, 4});

    paths[1] = scratch.file("wide.pgm", "P2 2 1 5 1 2");
    CHECK_THAT(refusal([&] { return read_map_layers(paths, density); }),
               ContainsSubstring("wide.pgm\" is 2 x 1") && ContainsSubstring("a.pgm\" is 1 x 2"));
}

TEST_CASE("a value that the use cannot take is named, with its place", "[io]") {
    const auto holding = [](float value) { return npy("<f4", "2, 1", packed<float>({1, value})); };
    for (const MapUse use : {density, spacing, mask, picture}) {
        check_bad_maps(use,
                       {{holding(std::nanf("")), "[1, 0] is nan"}, {holding(-0.1F), "is -0.1;"}});
    }
    check_bad_maps(density, {{holding(1.5), "[1, 0] is 1.5; scale"}});
    check_bad_maps(spacing,
                   {{holding(0), "[1, 0] is 0"}, {"P2 3 1 9 1 1 0", "column 2, row 0 is black"}});
}

TEST_CASE("an absurd size is refused from the header", "[io]") {
    const auto jpeg_claiming = [](std::uint16_t side) {
        std::string jpeg = JpegFile{.pixels = {{"a"}}}.bytes();
        return jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, samples16({side, side}));
    };
    check_bad_maps(
        density,
        {{PngFile{.width = 2000000000, .height = 2000000000}.bytes(), "scale the map down"},
         {PngFile{.width = 30000, .height = 30000}.bytes(), "short of the 30000 x 30000"},
         {jpeg_claiming(65000), "scale the map down"},
         {jpeg_claiming(30000), "short of the 30000 x 30000"},
         {"P5 4294967296 4294967296 255 ", "scale the map down"},
         {"P2 30000 30000 255 0", "short of the 30000 x 30000"},
         {"P5 0 7 255 ", "0 x 7"},
         {npy("<f8", "4294967296, 4294967296", ""), "scale the map down"},
         {npy("<f8", "30000, 30000", ""), "0 of its 900000000 values"}});
}

TEST_CASE("a file that is cut anywhere is refused", "[io]") {
    const std::string whole =
        GENERATE(png_row(2, PngFile::rgb, 8, "abcdef"), JpegFile{.pixels = {{"a", "z"}}}.bytes(),
                 JpegFile{.is_progressive = true, .pixels = {{"a", "z"}}}.bytes(),
                 "P6 2 1 255\nabcdef"s, npy("|u1", "1, 2", "ab"));
    std::vector<BadFile> cuts;
    for (std::size_t size = 6; size < whole.size(); ++size)
        cuts.push_back({whole.substr(0, size), "cut short"});
    check_bad_maps(density, cuts);
}

TEST_CASE("a file that is damaged, or no map, is refused with the cause", "[io]") {
    std::string flipped = png_row(1, PngFile::grey, 8, "a", png_chunk("tRNS", samples16({1})));
    flipped[flipped.find("tRNS") + 5] = 'a';
    std::string gapped = JpegFile{.pixels = {{"a", "z", "a"}}}.bytes();
    gapped.erase(gapped.size() - 5, 3);
    check_bad_maps(density, {{"", "empty"},
                             {"GIF89a", "PNG, JPEG, PBM, PGM, PPM or .npy"},
                             {flipped, "tRNS: CRC error"},
                             {PngFile{.height = 2, .rows = {"a"}}.bytes(), "PNG cannot be decoded"},
                             {gapped, "JPEG cannot be decoded"},
                             {"P2\n2 x\n", "line 2: the height is \"x\""},
                             {"P2 1 1 0 0", "largest value is 0"},
                             {"P2\n2 1\n9\n1 10\n", "line 4: a pixel is \"10\""},
                             {"P2 1 1 9 1 2", "more data follows"},
                             {"P5 1 1 9 a", "row 0 holds 97"},
                             {npy("<c8", "1, 1", ""), "\"<c8\""},
                             {npy("<f8", "9,", ""), "[y, x]"},
                             {npy("|u1", "480, 640, 3", ""), "colour channels last"}});
}

}  // namespace dartfield::io::test
