"""`dartfield analyze`, against NumPy and SciPy."""

from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import assert_error, figures, files, run, succeed
from scipy.spatial import cKDTree

SMALL = "--size 64 --range 2"


def test_the_numbers_of_two_files() -> None:
    sets = np.random.default_rng(1).random((2, 100, 2))
    np.save("a.npy", sets[0])
    np.savetxt("b.csv", sets[1], delimiter=",")
    found = figures(
        f"analyze a.npy --box 0 0 1 1 b.csv --boundary periodic {SMALL} --with-spectrum"
    )

    frequencies = np.arange(-20, 20) * found["spectrum"]["step"]
    waves = np.exp(-2j * np.pi * sets[..., None] * frequencies)
    power = (abs(np.einsum("spy,spx->syx", waves[:, :, 1], waves[:, :, 0])) ** 2).mean(0) / 100
    power[20, 20] = 0
    assert np.array(found["spectrum"]["power"]) == pytest.approx(power, abs=2e-3)
    ring = power[np.hypot(*np.meshgrid(frequencies, frequencies)).round() == 12]
    assert found["radial_mean"]["frequency"][11] == pytest.approx(12)
    assert found["radial_mean"]["power"][11] == pytest.approx(ring.mean(), rel=1e-3)
    decibels = 10 * np.log10(ring.var() / ring.mean() ** 2)
    assert found["anisotropy"]["decibels"][11] == pytest.approx(decibels, abs=0.2)

    nearest = np.array([cKDTree(one, boxsize=1).query(one, k=2)[0][:, 1] for one in sets])
    assert (found["count"], found["sets"]) == (200, 2)
    assert found["min_distance"] == pytest.approx(nearest.min())
    assert found["mean_distance"] == pytest.approx(nearest.mean())
    assert sum(found["nearest_distances"]["share"]) == pytest.approx(1)


@pytest.mark.parametrize("boundary", ["hard", "periodic", "open"])
def test_seeds_give_what_their_files_do(boundary: str) -> None:
    options = f"--radius 0.05 --box 0 0 2 1 --boundary {boundary}"
    for seed in (7, 8):
        succeed(f"sample {options} --seed {seed} -o {seed}.npy")
    found = figures(f"analyze {options} {SMALL} --seed 7 --seeds 2")
    assert found == figures(f"analyze 7.npy 8.npy {options} {SMALL}")
    checked = figures(f"check {7 + found['gap_set']}.npy {options}")
    assert found["largest_gap"] == checked["largest_gap"]
    assert found["gap_place"] == checked["gap_place"]


def test_the_box_holds_every_file() -> None:
    Path("a.txt").write_text("1 2\n4 3\n")
    Path("b.txt").write_text("0 5\n2 4\n")
    found = figures("analyze a.txt b.txt")
    assert (found["box"], found["outside"]) == ([0, 2, 4, 5], 0)


def test_the_report_shows_blue_noise() -> None:
    text = succeed("analyze --radius 0.04 --boundary periodic --seeds 8 --range 2 -o r.png").stdout
    assert "relative radius 0.7" in text
    assert files() == ["r.png"]
    page = np.asarray(Image.open("r.png").convert("L"), float)
    spectrum = page[316:828, 80:592]
    frequency = np.hypot(*np.meshgrid(*[np.linspace(-2, 2, 512)] * 2))
    middle, ring, trough = (spectrum[abs(frequency - at) < 0.1].mean() for at in (0.2, 1.15, 1.75))
    assert middle + 30 < trough < ring - 60
    assert (page[30:70, 80:600] < 100).mean() > 0.05, "the title has no ink"


def test_a_report_of_copies_under_an_odd_name() -> None:
    name = "é\udcff{}" + "w" * 200 + ".txt"
    Path(name).write_text("0 0\n" * 500 + "1 1\n")
    assert figures(f"analyze {name} {SMALL} -o r.png")["min_distance"] == 0
    assert np.asarray(Image.open("r.png"))[:110, -40:].min() == 255, "the title is not cut short"


@pytest.mark.parametrize(
    ("line", "word"),
    [
        ("", "nothing to analyze"),
        ("flat.txt --seeds 3", "--seeds is for sampling"),
        ("--seed 0 flat.txt", "--seed is for sampling"),
        ("--class 1 flat.txt", "--class is for sampling"),
        ("flat.txt --boundary periodic", "--box"),
        ("flat.txt --boundary open", "--radius"),
        ("flat.txt --box 0 0 0 1 1 1", "2D"),
        ("flat.txt --box 5 5 6 6", "flat.txt: the box holds 0"),
        ("flat.txt --size 7", "even"),
        ("flat.txt --with-spectrum", "--json"),
        ("flat.txt absent.txt", "absent.txt"),
        ("deep.txt", "3D"),
        ("line.txt", "one line"),
        ("--radius 9", "seed 0"),
        ("--radius 1 --count 9", "only one"),
    ],
)
def test_refusals(line: str, word: str) -> None:
    Path("flat.txt").write_text("0 0 1\n1 1 1\n")
    Path("deep.txt").write_text("0 0 1\n1 1 2\n")
    Path("line.txt").write_text("0 0\n1 0\n")
    assert_error(run(f"analyze {line} -o r.png"), 2, word)
    assert files() == ["deep.txt", "flat.txt", "line.txt"]


def test_a_report_is_a_png() -> None:
    assert_error(run("analyze --count 9 -o r.svg"), 2, ".png")
