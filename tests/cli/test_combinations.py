"""Classes, exact counts and progressive order, alone and with regions and maps."""

import re
from pathlib import Path

import numpy as np
import pytest
from inputs import (
    assert_disks_are_apart,
    distance_between,
    inside,
    sample_columns,
    save_image,
    save_polygon,
    square,
)
from program import assert_error, figures, least_distance, probed_gap, run, sample, succeed

FOREST = "--box 0 0 200 200 --class 20:30 --class 2"
EVERYTHING = "--polygon shape.geojson --mask mask.png --density ramp.npy --fixed fixed.csv"


@pytest.fixture(autouse=True)
def _inputs(_in_an_empty_folder: None) -> None:
    save_polygon([square(0, 0, 10), square(3, 3, 4)])
    save_image("mask.png", [[255, 0], [255, 255]])
    np.save("ramp.npy", np.linspace(0.2, 1, 100).reshape(10, 10))
    Path("fixed.csv").write_text("1,1\n")
    Path("table.csv").write_text(";oak;grass\noak;20\ngrass;4,5;2\n")


def test_the_disks_of_two_classes_never_overlap() -> None:
    points, table = sample_columns("--box 0 0 200 200 --class 20 --class 2")
    assert table.dtype.names == ("x", "y", "radius", "class")
    assert set(zip(table["class"], table["radius"], strict=True)) == {(0, 20), (1, 2)}
    assert (np.diff(table["class"]) >= 0).all()
    assert_disks_are_apart(points, table["radius"])


def test_a_table_sets_the_distance_between_classes() -> None:
    points, table = sample_columns(f"{FOREST} --class-distances table.csv")
    assert 4.5 <= distance_between(points[table["class"] == 0], points[table["class"] == 1]) < 5


def test_classes_that_may_coincide_can_be_drawn() -> None:
    Path("table.csv").write_text("20,0\n0,2\n")
    succeed(f"sample {FOREST} --class-distances table.csv -o forest.svg")
    groups = Path("forest.svg").read_text().split("<g ")[1:]
    large, small = [{float(r) for r in re.findall(r' r="(.*?)"', group)} for group in groups]
    assert len(large) == len(small) == 1
    assert large.pop() == pytest.approx(10 * small.pop())


def test_each_class_is_counted_and_a_shortfall_is_said() -> None:
    line = "sample --box 0 0 200 200 --class 20:1e3 --class 2:1e2"
    report = figures(line)
    fitted = report["count"] - 100
    assert report["classes"] == [
        {"radius": 20, "count": fitted, "missing": 1000 - fitted},
        {"radius": 2, "count": 100, "missing": 0},
    ]
    words = f"(class 0: {fitted} of 1,000, as no more fit; class 1: 100)"
    assert words in succeed(f"{line} -o points.npy").stderr
    assert words in succeed(line).stderr
    assert succeed(f"sample {FOREST}").stderr == ""


def test_each_class_may_have_a_map_of_its_own() -> None:
    save_image("top.png", [[255], [0]])
    np.save("bottom.npy", [[1.0], [0]])
    np.save("layers.npy", [[[0], [1.0]], [[1], [0]]])
    classes = "--class 0.1 --class 0.05"
    for maps in ("--density top.png --density bottom.npy", "--density layers.npy"):
        points, table = sample_columns(f"{classes} {maps}")
        assert set(zip(table["class"], points[:, 1] >= 1, strict=True)) == {(0, True), (1, False)}
    points, table = sample_columns("--class 0.1:9 --class 0.05 --density top.png")
    assert set(table["class"]) == {0, 1}
    assert inside(points, 0, 1, 1).all()


@pytest.mark.parametrize("count", [1, 2, 4000, 8192])
@pytest.mark.parametrize(
    "options",
    [
        "--polygon shape.geojson",
        "--mask mask.png",
        "--density ramp.npy",
        "--spacing ramp.npy",
        "--fixed fixed.csv --progressive",
    ],
)
def test_a_count_is_exact_on_every_domain(options: str, count: int) -> None:
    report = figures(f"sample {options} --count {count} -o points.npy")
    points = np.load("points.npy")
    assert len(points) == report["count"] == count
    assert least_distance(points) >= report["radius"] > 0


def test_the_first_100_of_a_progressive_set_cover_the_box() -> None:
    points = sample("--radius 0.01 --progressive")
    assert set(map(tuple, points)) == set(map(tuple, sample("--radius 0.01")))
    assert least_distance(points[:100]) > 0.05
    assert probed_gap(points[:100], [0, 0, 1, 1]) < 0.14


def test_all_the_options_together() -> None:
    line = f"{EVERYTHING} --count 2000 --progressive --dtype f32"
    points = sample(f"{line} --threads 1")
    assert len(points) == 2000
    assert not (inside(points, 3, 3, 4) | inside(points, 5, 5, 5)).any()
    assert distance_between(points, np.ones((1, 2))) >= figures(f"sample {line}")["radius"]
    assert np.array_equal(points, sample(f"{line} --threads 4"))


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("--class 1 --radius 1", ["class", "radi"]),
        ("--class 1 --count 9", ["class", "count"]),
        ("--radius 1 --density ramp.npy --spacing ramp.npy", ["density", "spacing"]),
        ("--radius 1 --density ramp.npy --density ramp.npy", ["layers"]),
        ("--class 3 --class 2 --class 1 --spacing ramp.npy --spacing ramp.npy", ["layers"]),
        ("--class 2 --class 1 --density ramp.npy --density mask.png", ["ramp.npy", "mask.png"]),
        ("--radius 1 --class-distances table.csv", ["distances"]),
        ("--class 20 --class-distances table.csv", ["distances"]),
        ("--class 20 --class 3 --class-distances table.csv", ["radi"]),
        ("--radius 1 --mask mask.png --boundary open", ["open"]),
        ("--class 1 --boundary open", ["open"]),
        ("--density ramp.npy", ["--radius"]),
        ("--spacing mask.png", ["mask.png", "black"]),
        ("--radius 1 --polygon fixed.csv", ["fixed.csv", "JSON"]),
    ],
)
def test_a_bad_combination_is_refused(options: str, words: list[str]) -> None:
    assert_error(run(f"sample {options} -o points.npy"), 2, *words)
    assert not Path("points.npy").exists()
