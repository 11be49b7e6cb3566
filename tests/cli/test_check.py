"""`dartfield check`, on points of its own and of others."""

import math
from pathlib import Path

import numpy as np
import pytest
from program import assert_error, figures, least_distance, probed_gap, run, sample, succeed


@pytest.mark.parametrize("period", [None, 1.0])
def test_the_figures_agree_with_scipy(period: float | None) -> None:
    points = np.random.default_rng(1).random((2000, 2))
    np.save("noise.npy", points)
    boundary = "periodic" if period else "hard"
    report = figures(f"check --box 0 0 1 1 noise.npy --radius 0.01 --boundary {boundary}", status=1)
    assert (report["count"], report["spaced"]) == (2000, False)
    assert report["min_distance"] == pytest.approx(least_distance(points, period), rel=1e-12)
    assert -1e-12 < report["largest_gap"] - probed_gap(points, [0, 0, 1, 1], period) < 0.0018
    assert report["packing"] == pytest.approx(2000 * math.pi * 0.005**2)


@pytest.mark.parametrize("extension", ["npy", "csv", "xyz", "ply", "rps"])
def test_it_passes_what_sample_wrote(extension: str) -> None:
    count = len(sample("--radius 0.02", f"points.{extension}"))
    report = figures(f"check points.{extension} --radius 0.02")
    assert (report["count"], report["outside"], report["too_close"]) == (count, 0, 0)
    assert report["min_distance"] >= 0.02
    assert report["largest_gap"] <= 0.02002


def test_the_rim_of_an_open_window_is_no_gap() -> None:
    sample("--radius 0.02 --boundary open")
    line = "check points.npy --radius 0.02 --box 0 0 1 1"
    assert (
        figures(f"{line} --boundary open")["largest_gap"] <= 0.02002 < figures(line)["largest_gap"]
    )


def test_the_box_defaults_to_the_bounds() -> None:
    Path("corners.csv").write_text("x,y\n1,2\n7,2\n1,10\n7,10\n")
    report = figures("check corners.csv --radius 6")
    assert report["box"] == [1, 2, 7, 10]
    assert report["largest_gap"] == pytest.approx(5)
    assert report["gap_place"] == pytest.approx([4, 6])
    assert figures("check corners.csv --radius 6 --box 1 2 7 10")["outside"] == 3


def test_the_text_gives_the_verdict() -> None:
    Path("pair.txt").write_text("0 0\n3 4\n")
    assert succeed("check pair.txt --radius 5").stdout.split()[-2:] == ["spaced", "yes"]
    crowded = run("check pair.txt --radius 5.1")
    assert crowded.returncode == 1
    assert "2 of the points have a neighbour closer than 5.1" in crowded.stdout


def test_figures_that_do_not_exist_are_null() -> None:
    Path("one.txt").write_text("0 0\n")
    report = figures("check one.txt --radius 1")
    assert (report["min_distance"], report["packing"], report["spaced"]) == (None, None, True)


@pytest.mark.parametrize(
    ("text", "word"),
    [("x,y\n", "no points"), ("x,y\n0,0\n1,nan\n", "3"), ("x,y,z\n0,0,0\n0,0,1\n", "2D")],
)
def test_a_bad_file_is_refused(text: str, word: str) -> None:
    Path("bad.csv").write_text(text)
    assert_error(run("check bad.csv --radius 1 --box 0 0 1 1"), 2, "bad.csv", word)


def test_a_truncated_file_is_refused() -> None:
    np.save("cut.npy", np.zeros((100, 2)))
    Path("cut.npy").write_bytes(Path("cut.npy").read_bytes()[:-8])
    assert_error(run("check cut.npy --radius 1"), 2, "cut.npy")
