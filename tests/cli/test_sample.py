"""`dartfield sample`: each option reaches the points, and the promises survive each format."""

from pathlib import Path

import numpy as np
import pytest
from program import figures, files, least_distance, probed_gap, read, sample, succeed

MAP_SQUARE = "--box 500000 4500000 500010 4500010 --radius 0.05"


@pytest.mark.parametrize(
    ("box", "radius"),
    [("-5 -5 5 5", 2), ("0 0 1920 1080", 10), ("-.5 -1e-1 +.5 -.05", 0.02), ("0 0 30 20", 5)],
)
@pytest.mark.parametrize("dtype", ["f64", "f32"])
def test_points_are_inside_spaced_and_maximal(box: str, radius: float, dtype: str) -> None:
    points = sample(f"--box {box} --radius {radius} --dtype {dtype}")
    corners = [float(word) for word in box.split()]
    assert np.load("points.npy").dtype == dtype.replace("f", "float")
    assert ((points >= corners[:2]) & (points < corners[2:])).all()
    assert least_distance(points) >= radius
    assert probed_gap(points, corners) <= 1.001 * radius


def test_a_radius_larger_than_the_box_gives_one_point() -> None:
    assert len(sample("--box 0 0 30 20 --radius 100")) == 1


@pytest.mark.parametrize("scale", [1e-6, 1e6])
def test_the_units_do_not_matter(scale: float) -> None:
    scaled = figures(f"sample --box 0 0 {scale} {scale} --radius {0.05 * scale}")
    assert scaled["count"] == pytest.approx(figures("sample --radius 0.05")["count"], rel=0.1)


@pytest.mark.parametrize("seed", range(5))
def test_a_periodic_box_is_spaced_across_the_seam(seed: int) -> None:
    points = sample(f"--box 0 0 20 20 --radius 5 --boundary periodic --seed {seed}")
    assert least_distance(points, period=20) >= 5
    assert probed_gap(points, [0, 0, 20, 20], period=20) <= 5.005


def test_open_windows_show_one_pattern() -> None:
    def window(box: str) -> set[tuple[float, ...]]:
        return set(map(tuple, sample(f"--box {box} --radius 0.05 --boundary open")))

    assert window("-1 0 0 1") | window("0 0 1 1") == window("-1 0 1 1")


@pytest.mark.parametrize("count", ["1", "2", "4e3", "8192"])
def test_a_count_is_exact_and_reports_its_radius(count: str) -> None:
    report = figures(f"sample --count {count} -o points.npy")
    points = read("points.npy")
    assert len(points) == report["count"] == float(count)
    assert least_distance(points) >= report["radius"] > 0


def test_the_seed_alone_decides_the_bytes() -> None:
    def text(options: str) -> str:
        return succeed(f"sample --radius 0.004 {options}").stdout

    default = text("")
    assert text("--seed 0 --threads 1") == default
    assert text("--threads 16 --backend cpu") == default
    assert text(f"--seed {2**63}") != default


@pytest.mark.parametrize("extension", ["csv", "xyz", "ply", "geojson"])
def test_map_coordinates_survive_each_format(extension: str) -> None:
    points = sample(MAP_SQUARE, f"points.{extension}")
    assert least_distance(points) >= 0.05
    assert np.array_equal(points, sample(MAP_SQUARE))


@pytest.mark.parametrize("extension", ["csv", "xyz", "ply", "geojson", "rps"])
def test_float32_survives_each_format(extension: str) -> None:
    points = sample("--radius 0.01 --dtype f32", f"points.{extension}")
    assert least_distance(points) >= 0.01
    assert np.array_equal(points.astype(np.float32), sample("--radius 0.01 --dtype f32"))


def test_rps_implies_float32() -> None:
    assert np.array_equal(sample("--radius 0.1", "points.rps"), sample("--radius 0.1 --dtype f32"))


@pytest.mark.parametrize(("name", "mark"), [("dots.png", b"\x89PNG"), ("dots.svg", b"<svg")])
def test_pictures(name: str, mark: bytes) -> None:
    succeed(f"sample --count 100 -o {name}")
    assert mark in Path(name).read_bytes()[:100]


def test_without_a_file_it_prints_csv_and_nothing_else() -> None:
    printed = succeed("sample --radius 0.1")
    written = succeed("sample --radius 0.1 -o points.csv")
    assert printed.stdout.startswith("x,y\n")
    assert (printed.stdout, printed.stderr) == (Path("points.csv").read_text(), "")
    assert written.stdout == ""
    assert written.stderr.startswith(f"points.csv: {len(read('points.csv'))} points")


def test_json_without_a_file_gives_the_figures_alone() -> None:
    report = figures(f"sample --radius 0.1 --seed {2**64 - 1} --backend cpu")
    assert files() == []
    assert report["count"] == len(sample(f"--radius 0.1 --seed {2**64 - 1}"))
    assert (report["radius"], report["seed"], report["backend"]) == (0.1, 2**64 - 1, "cpu")
    assert report["seconds"] > 0
