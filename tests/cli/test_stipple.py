"""`dartfield stipple`: its tone, its pages and its refusals."""

from pathlib import Path
from xml.etree import ElementTree as ET

import numpy as np
import pytest
from inputs import distance_between, inside, save_image, save_polygon, square
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from program import Points, assert_error, figures, files, least_distance, read, run, succeed


@pytest.fixture(autouse=True)
def _a_picture() -> None:
    """40 x 20 pixels: a dark top left quarter on light grey."""
    rows = np.full((20, 40), 220)
    rows[:10, :20] = 128
    save_image("in.png", rows)


def linear(greys: ArrayLike) -> NDArray[np.float64]:
    value = np.asarray(greys) / 255
    return np.where(value <= 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def stipple(line: str, name: str = "dots.npy") -> Points:
    succeed(f"stipple {line} -o {name}")
    return read(name)


def svg(line: str) -> tuple[ET.Element, Points]:
    """The root, and x, y and r of each circle."""
    succeed(f"stipple {line} -o out.svg")
    root = ET.fromstring(Path("out.svg").read_text())
    circles = root.findall(".//{*}circle")
    return root, np.array([[float(c.attrib[key]) for key in ("cx", "cy", "r")] for c in circles])


@pytest.mark.parametrize("invert", ["", "--invert"])
def test_a_png_is_upright_and_has_the_tone_in_linear_light(invert: str) -> None:
    save_image("in.png", [[170, 200], [200, 200]])
    succeed(f"stipple in.png --size 600px --dot 6px {invert} -o out.png")
    light = linear(Image.open("out.png"))
    assert light.shape == (600, 600)
    assert light[20:280, 20:280].mean() == pytest.approx(linear(170), abs=0.015)
    assert light[320:580, 20:280].mean() == pytest.approx(linear(200), abs=0.015)


@pytest.mark.parametrize(
    ("line", "size", "dpi"),
    [
        ("", (2362, 1181), 300),
        ("--size 2in --dpi 100", (200, 100), 100),
        ("--size x72pt", (600, 300), 300),
        ("--size 300x400", (300, 400), None),
        ("--size 30000pxx20px", (30000, 20), None),
    ],
)
def test_png_sizes(line: str, size: tuple[int, int], dpi: int | None) -> None:
    succeed(f"stipple in.png --count 50 {line} -o out.png")
    image = Image.open("out.png")
    assert image.size == size
    assert image.info.get("dpi", [None])[0] == pytest.approx(dpi, abs=0.02)


def test_an_svg_is_in_physical_units_and_in_pen_order() -> None:
    root, dots = svg("in.png --size 210mm --dot 0.2cm")
    assert [root.get(key) for key in ("width", "height")] == ["210mm", "105mm"]
    assert root.get("viewBox") == "0 0 210 105"
    assert root.find("{*}rect") is None
    assert (dots[:, 2] == 1).all()
    assert ((dots[:, :2] > 1) & (dots[:, :2] < [209, 104])).all()
    darkness = 1 - linear(Image.open("in.png")).mean()
    assert len(dots) * np.pi == pytest.approx(darkness * 206 * 103, rel=0.02)
    assert inside(dots[:, :2], 5, 2, 50).sum() > 2 * inside(dots[:, :2], 5, 53, 50).sum()
    assert np.hypot(*np.diff(dots[:, :2], axis=0).T).sum() < 1.1 * np.sqrt(len(dots) * 210 * 105)


def test_the_ground_of_an_inverted_svg_has_its_outline_off_the_page() -> None:
    root, dots = svg("in.png --size 4x6in --count 70 --invert")
    ground, group = root
    assert (ground.get("fill"), group.get("fill"), len(dots)) == ("#000000", "#ffffff", 70)
    x, y, width, height = (float(ground.attrib[key]) for key in ("x", "y", "width", "height"))
    assert max(x, y, 4 - x - width, 6 - y - height) < 0


@pytest.mark.parametrize("suffix", [".npy", ".csv", ".xyz", ".ply", ".rps", ".geojson"])
def test_data_formats_hold_the_count_in_pixels(suffix: str) -> None:
    report = figures(f"stipple in.png --count 500 --seed 3 -o dots{suffix}")
    dots = read(f"dots{suffix}")
    assert (len(dots), report["count"], report["box"]) == (500, 500, [0, 0, 40, 20])
    assert least_distance(dots) >= report["radius"]
    assert inside(dots, 0, 10, 10).sum() > 2 * inside(dots, 0, 0, 10).sum()


def test_csv_goes_to_standard_output_and_the_seed_matters() -> None:
    first, second = (succeed(f"stipple in.png --count 9 --seed {seed}").stdout for seed in (0, 1))
    assert first.startswith("x,y\n")
    assert first.count("\n") == 10
    assert first != second


@pytest.mark.parametrize("invert", ["", "--invert"])
def test_transparent_means_no_dots(invert: str) -> None:
    save_image("in.png", [[[128, 128, 128, 0], [128, 128, 128, 255]]])
    assert stipple(f"in.png --count 300 {invert}")[:, 0].min() >= 1


def test_gamma_and_cutoff() -> None:
    ink = 1 - linear([128, 220, 220, 220])
    dark = stipple("in.png --count 4000 --gamma 2")
    share = ((dark[:, 0] < 20) & (dark[:, 1] >= 10)).mean()
    assert share == pytest.approx(ink[0] ** 2 / (ink**2).sum(), abs=0.02)
    assert (stipple("in.png --count 300 --cutoff 0.3")[:, 1] >= 10).all()


def test_the_picture_is_stretched_over_a_polygon() -> None:
    save_polygon([square(100, 50, 3)])
    assert inside(stipple("in.png --polygon shape.geojson --count 50"), 100, 50, 3).all()


def test_regions_and_a_progressive_order() -> None:
    save_polygon([square(0, 0, 3)])
    save_image("mask.png", [[255, 255, 255, 255], [0, 255, 255, 255]])
    fixed = np.array([[2, 1.5]])
    np.save("fixed.npy", fixed)
    dots = stipple(
        "in.png --box 0 0 4 2 --polygon shape.geojson --mask mask.png --fixed fixed.npy "
        "--radius 0.05 --progressive"
    )
    assert dots[:, 0].max() < 3
    assert not inside(dots, 0, 0, 1).any()
    assert min(least_distance(dots), distance_between(fixed, dots)) >= 0.05
    assert least_distance(dots[:10]) > 0.3


def test_a_white_picture_gives_an_empty_drawing() -> None:
    save_image("in.png", [[255]])
    assert "no dots" in succeed("stipple in.png --size 20 -o out.png").stderr
    assert np.min(Image.open("out.png")) == 255
    assert len(svg("in.png")[1]) == 0
    assert_error(run("stipple in.png --count 5"), 2, "blank")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("--radius 1 --count 5", "only one"),
        ("--size 3furlong -o out.svg", "--size cannot be '3furlong'"),
        ("--size 0mm -o out.svg", "--size"),
        ("--dot nan -o out.svg", "--dot"),
        ("--size 210mm --dot 0.4 -o out.svg", "0.4mm"),
        ("--cutoff 1", "--cutoff"),
        ("--relax 1.5", "--relax"),
        ("--size 70000 -o out.png", "65536"),
        ("--size 100 --dot 1mm -o out.png", "dpi"),
        ("--size 10mm --dot 1in -o out.svg", "does not fit"),
        ("--dot 1e-6mm -o out.svg", "ask for fewer"),
        ("--dpi 300 -o out.svg", "--dpi is for a PNG"),
        ("--size 210mm -o out.csv", "--size"),
        ("--dot 1mm --count 5", "--dot"),
        ("--backend raster", "cannot stipple"),
    ],
)
def test_refusals(line: str, words: str) -> None:
    assert_error(run(f"stipple in.png {line}"), 2, words)
    assert files() == ["in.png"]
