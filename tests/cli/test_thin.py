"""`dartfield thin`, and `dartfield check --cloud`."""

import io
from pathlib import Path

import numpy as np
import pytest
from program import Points, assert_error, figures, least_distance, run, succeed
from scipy.spatial import cKDTree


def save_noise(dimension: int) -> Points:
    cloud = np.random.default_rng(1).random((3000, dimension))
    np.save("cloud.npy", cloud)
    return cloud


def thin(line: str) -> Points:
    return np.loadtxt(io.StringIO(succeed(f"thin {line}").stdout), delimiter=",", skiprows=1)


@pytest.mark.parametrize("dimension", [2, 3])
def test_what_is_kept_is_spaced_and_covers_the_cloud(dimension: int) -> None:
    cloud = save_noise(dimension)
    rows = thin("cloud.npy --radius 0.1")
    kept, index = rows[:, :-1], rows[:, -1].astype(int)
    assert np.array_equal(kept, cloud[index])
    assert (np.diff(index) > 0).all()
    assert least_distance(kept) >= 0.1
    gap = cKDTree(kept).query(cloud)[0].max()
    assert gap < 0.1

    np.save("kept.npy", kept)
    report = figures("check kept.npy --cloud cloud.npy --radius 0.1")
    assert (report["covered"], report["outside"], report["input_count"]) == (True, 0, 3000)
    assert report["largest_gap"] == pytest.approx(gap)
    assert len(report["gap_place"]) == dimension
    np.save("fewer.npy", kept[1:])
    assert not figures("check fewer.npy --cloud cloud.npy --radius 0.1")["covered"]


def test_a_count_is_exact_and_a_prefix_is_spread() -> None:
    save_noise(3)
    plain = thin("cloud.npy --count 300")
    ordered = thin("cloud.npy --count 300 --progressive")
    assert len(plain) == 300
    assert sorted(ordered[:, 3]) == list(plain[:, 3])
    assert least_distance(ordered[:20, :3]) > 1.5 * least_distance(plain[:, :3])
    assert not np.array_equal(thin("cloud.npy --count 300 --seed 1"), plain)
    assert_error(run("thin cloud.npy --count 3001"), 2, "3001")


def test_other_columns_are_kept_or_named() -> None:
    Path("trees.csv").write_text('name,x,y,age\n"oak, old",0,0,300\nash,3,4,20\n')
    # The two are exactly the radius apart.
    kept = succeed("thin trees.csv --radius 5").stdout
    assert kept == 'x,y,name,age,index\n0,0,"oak, old",300,0\n3,4,ash,20,1\n'
    assert '"name"' in succeed("thin trees.csv --radius 5 -o kept.ply").stderr
    report = figures("thin trees.csv --radius 5 -o kept.npy")
    assert (report["count"], report["input_count"], report["left_out"]) == (2, 2, ["name", "age"])


@pytest.mark.parametrize("count", [1, 40])
@pytest.mark.parametrize("dimension", [2, 3])
def test_a_picture_shows_what_is_kept(dimension: int, count: int) -> None:
    save_noise(dimension)
    succeed(f"thin cloud.npy --count {count} -o kept.svg")
    assert Path("kept.svg").read_text().count("<circle") == count


def test_copies_of_one_point_give_one() -> None:
    np.save("copies.npy", np.ones((100_000, 3), np.float32))
    report = figures("thin copies.npy --radius 1 -o kept.npy")
    assert (report["count"], report["dtype"]) == (1, "f32")
    assert np.load("kept.npy").dtype == np.float32


def test_an_empty_cloud_gives_an_empty_file() -> None:
    Path("none.csv").write_text("x,y\n")
    result = succeed("thin none.csv --radius 1")
    assert result.stdout.startswith("x,y")
    assert "no points" in result.stderr
