"""`dartfield sample` inside polygons and masks, and around fixed points."""

import json
from pathlib import Path

import numpy as np
import pytest
from inputs import distance_between, inside, public_file, save_image, save_polygon, square
from program import assert_error, figures, least_distance, probed_gap, run, sample, succeed


@pytest.mark.parametrize("outline_winding", [1, -1])
@pytest.mark.parametrize("hole_winding", [1, -1])
def test_a_hole_is_empty_and_the_rest_is_full(outline_winding: int, hole_winding: int) -> None:
    save_polygon([square(0, 0, 10)[::outline_winding], square(3, 3, 4)[::hole_winding]])
    points = sample("--polygon shape.geojson --radius 0.3")
    assert inside(points, 0, 0, 10).all()
    assert not inside(points, 3, 3, 4).any()
    assert least_distance(points) >= 0.3
    for strip in ([0, 0, 10, 3], [0, 7, 10, 10], [0, 3, 3, 7], [7, 3, 10, 7]):
        assert probed_gap(points, strip) <= 0.301


def test_far_and_tiny_islands_are_all_sampled() -> None:
    islands = [(0, 0, 5), (55, 0, 5), (30, 40, 0.1)]
    save_polygon(*[[square(*island)] for island in islands])
    points = sample("--polygon shape.geojson --radius 1")
    counts = [inside(points, *island).sum() for island in islands]
    assert min(counts[:2]) >= 15
    assert counts[2] == 1
    assert sum(counts) == len(points)


def test_parts_are_joined_and_an_island_may_lie_in_a_hole() -> None:
    save_polygon([square(0, 0, 10), square(3, 3, 4)], [square(4, 4, 1)], [square(8, 0, 4)])
    points = sample("--polygon shape.geojson --radius 0.3")
    assert inside(points, 3, 3, 4).sum() == inside(points, 4, 4, 1).sum() > 0
    assert probed_gap(points, [8, 0, 12, 4]) <= 0.301


def test_a_ring_that_crosses_itself_holds_both_its_lobes() -> None:
    save_polygon([[[-1, -1], [1, 1], [1, -1], [-1, 1]]])
    x, y = sample("--polygon shape.geojson --radius 0.05").T
    assert (abs(y) < abs(x)).all()
    assert (x < 0).mean() == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize(
    ("name", "area"), [("south_africa.geojson", 112.7185), ("indonesia.geojson", 148.1358)]
)
def test_a_country_holds_as_many_points_as_its_area(name: str, area: float) -> None:
    Path(name).symlink_to(public_file(f"polygons/{name}"))
    count = figures(f"sample --polygon {name} --radius 0.02")["count"]
    assert count * np.pi * 0.01**2 / area == pytest.approx(0.55, abs=0.006)


def test_a_mask_is_upright_and_filled_to_its_edge() -> None:
    save_image("mask.png", [[1, 0], [0, 0]])
    points = sample("--mask mask.png --radius 0.05")
    assert inside(points, 0, 1, 1).all()
    assert probed_gap(points, [0, 1, 1, 2]) <= 0.0501


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ("--fixed fixed.csv", [5, 5, 9, 9]),
        ("--fixed unit.csv", [0, 0, 1, 1]),
        ("--fixed fixed.csv --mask mask.png", [0, 0, 3, 2]),
        ("--mask mask.png", [0, 0, 3, 2]),
        ("--mask mask.png --density map.png", [0, 0, 5, 4]),
        ("--mask mask.png --spacing map.png", [0, 0, 5, 4]),
        ("--density map.png --polygon shape.geojson", [-1, 7, 1, 9]),
        ("--polygon shape.geojson --box 0 8 4 12", [0, 8, 4, 12]),
    ],
)
def test_the_default_box(options: str, box: list[float]) -> None:
    Path("fixed.csv").write_text("5,5\n9,9\n")
    Path("unit.csv").write_text("0.2,0.5\n0.7,0.1\n1.2,0.4\n")
    save_image("mask.png", np.full((2, 3), 255))
    save_image("map.png", np.full((4, 5), 255))
    save_polygon([square(-1, 7, 2)])
    assert figures(f"sample --radius 0.5 {options}")["box"] == box


def test_new_points_fill_the_room_around_fixed_ones() -> None:
    fixed = np.random.default_rng(0).uniform(-0.1, 1.1, (60, 2))
    np.save("fixed.npy", fixed)
    points = sample("--fixed fixed.npy --radius 0.05")
    assert min(distance_between(fixed, points), least_distance(points)) >= 0.05
    assert probed_gap(np.vstack([fixed, points]), [0, 0, 1, 1]) <= 0.0501


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffX;Y\r\n0,25;0,5\r\n0,75;0,125\r\n",
        "Trees on the plot;;\n;;\nName;y;X\noak;0.5;0.25\n;;\n\nelm;0.125;0.75\n",
        "  0.25   0.5  7\n0.75\t0.125 7",
    ],
)
def test_fixed_points_as_people_save_them(text: str) -> None:
    Path("clean.csv").write_text("x,y\n0.25,0.5\n0.75,0.125\n")
    Path("saved.csv").write_bytes(text.encode())
    clean = sample("--radius 0.1 --fixed clean.csv")
    assert np.array_equal(sample("--radius 0.1 --fixed saved.csv"), clean)
    assert not np.array_equal(sample("--radius 0.1"), clean)


@pytest.mark.parametrize("extension", ["csv", "xyz", "ply", "npy"])
def test_points_with_columns_serve_as_fixed_points(extension: str) -> None:
    name = f"first.{extension}"
    first = sample("--class 0.2:3 --class 0.1:10", name)
    assert figures(f"check {name} --radius 0.1")["count"] == 13
    assert distance_between(first, sample(f"--radius 0.05 --fixed {name}")) >= 0.05


def test_fixed_points_in_a_2d_box_must_be_2d() -> None:
    Path("cloud.csv").write_text("x,y,z\n0,0,0\n1,1,1\n")
    assert_error(run("sample --radius 0.1 --box 0 0 1 1 --fixed cloud.csv"), 2, "cloud.csv", "3D")


@pytest.mark.parametrize("extension", ["npy", "csv", "xyz", "ply", "rps", "geojson", "svg", "png"])
def test_a_result_with_no_points_is_written_and_said(extension: str) -> None:
    np.save("none.npy", np.full((2, 2), np.inf))
    result = succeed(f"sample --spacing none.npy -o points.{extension}")
    assert result.stderr.startswith(f"points.{extension}: no points")
    assert Path(f"points.{extension}").exists()


@pytest.mark.parametrize("option", ["--mask", "--density"])
def test_a_black_map_gives_no_points(option: str) -> None:
    save_image("black.png", np.zeros((4, 4)))
    line = f"sample --radius 1 {option} black.png"
    result = succeed(line)
    assert result.stdout == "x,y\n"
    assert "no points" in result.stderr
    assert figures(f"{line} -o none.geojson")["count"] == 0
    assert json.loads(Path("none.geojson").read_text())["features"] == []
