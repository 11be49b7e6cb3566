"""`dartfield sample` and `dartfield check` in 3D boxes, in solids and on surfaces."""

import itertools
import math
from pathlib import Path

import numpy as np
import pytest
from inputs import distance_between, sample_columns, save_mesh
from PIL import Image
from program import assert_error, figures, least_distance, run, succeed
from scipy.spatial import cKDTree

BOX = "--box 0 0 0 1 1 1"
CORNERS = np.array(list(itertools.product([0.0, 1.0], repeat=3)))
SIDES = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
FACES = np.array(SIDES)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)
DOMAINS = [BOX, "--solid cube.obj", "--mesh cube.obj"]


@pytest.fixture(autouse=True)
def _with_a_cube(_in_an_empty_folder: None) -> None:
    save_mesh("cube.obj", CORNERS, FACES)


def assert_full(line: str, radius: float) -> None:
    report = figures(f"check {line} --radius {radius}")
    assert report["outside"] == 0
    assert report["largest_gap"] <= 1.001 * radius


@pytest.mark.parametrize("boundary", ["hard", "periodic", "open"])
def test_a_box_is_spaced_and_full(boundary: str) -> None:
    points, _ = sample_columns(f"{BOX} --radius 0.15 --boundary {boundary}")
    period = 1.0 if boundary == "periodic" else None
    assert ((points >= 0) & (points < 1)).all()
    assert least_distance(points, period) >= 0.15
    report = figures(f"check points.csv {BOX} --radius 0.15 --boundary {boundary}")
    rim = 0.15 if boundary == "open" else 0
    probes = np.random.default_rng(1).uniform(rim, 1 - rim, (20000, 3))
    probed = cKDTree(points, boxsize=period).query(probes)[0].max()
    assert probed <= report["largest_gap"] <= 0.15015
    assert report["packing"] == pytest.approx(len(points) * math.pi * 0.15**3 / 6)


@pytest.mark.parametrize("extension", ["npy", "csv", "xyz", "ply"])
def test_each_format_is_spaced_at_map_coordinates(extension: str) -> None:
    save_mesh("far.obj", CORNERS + np.array([500000, 4500000, 0]), FACES)
    succeed(f"sample --mesh far.obj --radius 0.2 -o points.{extension}")
    assert_full(f"points.{extension} --mesh far.obj", 0.2)


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_count_is_exact_and_a_prefix_is_spread(domain: str) -> None:
    plain, _ = sample_columns(f"{domain} --count 300")
    ordered, _ = sample_columns(f"{domain} --count 300 --progressive")
    assert plain.shape == (300, 3)
    assert sorted(map(tuple, ordered)) == sorted(map(tuple, plain))
    assert least_distance(ordered[:20]) > 1.5 * least_distance(plain)


@pytest.mark.parametrize("domain", DOMAINS)
def test_new_points_keep_clear_of_fixed_ones(domain: str) -> None:
    np.save("corners.npy", CORNERS)
    points, _ = sample_columns(f"{domain} --radius 0.2 --fixed corners.npy --dtype f32")
    assert np.array_equal(points, points.astype(np.float32))
    assert distance_between(CORNERS, points) >= 0.2


def test_a_volume_or_fixed_points_can_make_the_box_3d() -> None:
    np.save("volume.npy", np.ones((6, 7, 8)))
    assert figures("sample --radius 3 --mask volume.npy")["box"] == [0, 0, 0, 8, 7, 6]
    np.save("corners.npy", CORNERS + 2)
    assert figures("sample --radius 0.4 --fixed corners.npy")["box"] == [2, 2, 2, 3, 3, 3]


@pytest.mark.parametrize("option", ["--mask", "--density"])
@pytest.mark.parametrize("domain", DOMAINS[:2])
def test_a_volume_is_indexed_z_y_x(domain: str, option: str) -> None:
    volume = np.zeros((8, 8, 8))
    volume[4:, :4, :] = 1
    np.save("volume.npy", volume)
    points, _ = sample_columns(f"{domain} --radius 0.1 {option} volume.npy")
    assert points.min(axis=0) == pytest.approx([0, 0, 0.5], abs=0.07)
    assert points.max(axis=0) == pytest.approx([1, 0.5, 1], abs=0.07)


def test_a_solid_is_filled_within_its_inset_and_its_box() -> None:
    domain = "--solid cube.obj --inset 0.125 --box -1 -1 -1 2 2 0.5"
    points, _ = sample_columns(f"{domain} --radius 0.15")
    assert ((points >= 0.125) & (points <= [0.875, 0.875, 0.5])).all()
    assert_full(f"points.csv {domain}", 0.15)
    deeper = figures("check points.csv --solid cube.obj --inset 0.25 --radius 0.15")
    assert deeper["outside"] == ((points < 0.25) | (points > 0.75)).any(axis=1).sum() > 0
    assert "no points" in succeed("sample --solid cube.obj --inset 0.6 --radius 0.3").stderr


def test_an_open_mesh_is_no_solid() -> None:
    save_mesh("cup.obj", CORNERS, FACES[2:])
    assert_error(run("sample --solid cup.obj --radius 0.2"), 2, "closed")


def test_the_columns_place_each_point_on_its_face() -> None:
    points, table = sample_columns("--mesh cube.obj --radius 0.15")
    assert table.dtype.names == ("x", "y", "z", "face", "u", "v", "nx", "ny", "nz")
    a, b, c = CORNERS[FACES[table["face"].astype(int)]].transpose(1, 0, 2)
    u, v = table["u"][:, None], table["v"][:, None]
    assert points == pytest.approx((1 - u - v) * a + u * b + v * c, abs=1e-9)
    assert np.allclose(table[["nx", "ny", "nz"]].tolist(), np.cross(b - a, c - a))
    assert least_distance(points) >= 0.15
    assert_full("points.csv --mesh cube.obj", 0.15)


def test_faces_without_area_count_as_absent() -> None:
    save_mesh("messy.obj", [*CORNERS, [0, 0, 3]], [*FACES, [0, 1, 8], [2, 2, 5], [7, 7, 7]])
    clean = succeed("sample --mesh cube.obj --radius 0.2").stdout
    assert succeed("sample --mesh messy.obj --radius 0.2").stdout == clean


def test_each_side_of_a_thin_sheet_can_be_filled() -> None:
    save_mesh("sheet.obj", CORNERS * [1, 1, 0.001], FACES[-4:])
    shared = figures("sample --mesh sheet.obj --radius 0.1")["count"]
    domain = "--mesh sheet.obj --two-sided"
    points, table = sample_columns(f"{domain} --radius 0.1")
    assert len(points) > 1.7 * shared
    assert_full(f"points.csv {domain}", 0.1)
    assert not figures("check points.csv --mesh sheet.obj --radius 0.1", status=1)["spaced"]

    names = ["x", "y", "z", "nx", "ny", "nz"]
    np.savetxt("normals.txt", table[names].tolist(), header=" ".join(names))
    assert_full(f"normals.txt {domain}", 0.1)
    np.save("bare.npy", points)
    assert_error(run(f"check bare.npy {domain} --radius 0.1"), 2, "bare.npy", "face")


def test_a_density_for_each_vertex_sets_the_tone() -> None:
    np.savetxt("density.txt", np.where(CORNERS[:, 0] == 0, 1, 0.25))
    points, table = sample_columns("--mesh cube.obj --radius 0.04 --density density.txt")
    assert "radius" in table.dtype.names
    assert 3 < (points[:, 0] < 1e-9).sum() / (points[:, 0] > 1 - 1e-9).sum() < 5
    np.savetxt("short.txt", np.ones(7))
    result = run("sample --mesh cube.obj --radius 0.1 --density short.txt")
    assert_error(result, 2, "short.txt", "8 vertices")


@pytest.mark.parametrize("domain", DOMAINS)
def test_a_picture_shows_the_points(domain: str) -> None:
    for seed in [1, 2]:
        succeed(f"sample {domain} --count 50 --seed {seed} -o {seed}.png")
    first, second = (np.asarray(Image.open(f"{seed}.png")) for seed in [1, 2])
    assert 0.005 < (first != second).mean() < 0.6


def test_check_takes_the_dimension_from_the_points() -> None:
    np.save("corners.npy", CORNERS)
    report = figures("check corners.npy --radius 1")
    assert (report["box"], report["outside"]) == ([0, 0, 0, 1, 1, 1], 0)
    assert report["gap_place"] == pytest.approx([0.5, 0.5, 0.5])
    Path("flat.csv").write_text("x,y\n0,0\n")
    assert_error(run("check flat.csv --radius 1 --mesh cube.obj"), 2, "flat.csv", "2D")


def test_check_finds_a_point_off_the_surface() -> None:
    np.save("points.npy", [*CORNERS, [0.5, 0.5, 0.5]])
    lines = succeed("check points.npy --radius 0.5 --mesh cube.obj").stdout.splitlines()
    assert lines[1:3] == ["triangles       12", "off the surface 1"]
