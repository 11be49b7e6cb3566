"""The real window, under mouse and keys."""

import json
import time
from pathlib import Path

import numpy as np
from driver import (
    COPY,
    COVERAGE,
    CUBE,
    DART,
    ERROR,
    KEPT,
    PANEL,
    POINT,
    PROGRAM,
    REJECTED,
    canvas_of,
    output_of,
    run_copied,
    until,
    where,
)
from PIL import Image

MIDDLE = (PANEL + 300, 300)
# The places of controls, for a box in the plane.
COUNT_BUTTON = (230, 49)
RADIUS_FIELD = (240, 77)
SLIDER_ROW = 77
PREFIX_ROW = 217


def sampled(*arguments):
    output_of(PROGRAM, "sample", *arguments, "-o", "expected.npy")
    return np.load("expected.npy")


def test_controls_give_the_points_of_the_command_line(launch):
    window = launch("--radius", 0.05, "-o", "out.npy", "--json")
    assert "seed 1" in window.after(lambda: window.key("n"))
    before = window.count()
    window.after(lambda: window.drag((110, SLIDER_ROW), (90, SLIDER_ROW)))
    assert window.count() > 2 * before
    assert "radius 0.04," in window.after(lambda: window.type_into(RADIUS_FIELD, "0.04"))

    points = window.export("out.npy")
    assert np.array_equal(points, sampled("--radius", 0.04, "--seed", 1))
    Path("out.npy").unlink()
    run_copied(window.copy("ctrl+c"))
    assert np.array_equal(np.load("out.npy"), points)

    # The unit square is fitted to the canvas with a margin, and y points up.
    window.key("Escape")
    columns, rows = (300 + (points - 0.5) * [600 / 1.1, -600 / 1.1]).astype(int).T
    until(lambda: where(window.canvas(), POINT)[rows, columns].all(), "a dot on every point")

    window.after(lambda: window.click(*COUNT_BUTTON))
    assert "777 points" in window.after(lambda: window.type_into(RADIUS_FIELD, "777"))
    figures = json.loads(window.close())
    assert figures["count"] == 777
    assert figures["radius"] <= figures["min_distance"] < figures["largest_gap"] * 1.1


def test_a_file_is_replaced_only_when_asked_twice(launch):
    Path("out.csv").write_text("mine")
    window = launch("-o", "out.csv")
    window.xdo("keydown", "ctrl+s", "sleep", 0.9, "keyup", "ctrl+s")
    window.after(lambda: window.key("n"))
    assert Path("out.csv").read_text() == "mine"
    window.key("ctrl+s")
    until(lambda: Path("out.csv").read_text().startswith("x,y"))


def test_a_cloud_is_safe_from_its_file_and_its_file_from_the_command(launch):
    np.save("cloud.npy", np.random.default_rng(2).random((50_000, 3)))
    window = launch("cloud.npy", "-o", "cloud.npy")
    assert window.copy("ctrl+c").endswith("-o cloud-2.npy")
    np.save("cloud.npy", np.zeros((1, 3)))
    assert "5,000 points" in window.after(lambda: window.key("n"))


def test_closing_waits_for_an_export(launch):
    window = launch("--radius", 0.001, "-o", "out.csv")
    window.key("ctrl+s")
    window.close()
    assert Path("out.csv").stat().st_size > 20e6


def test_a_prefix_is_the_start_of_the_progressive_order(launch):
    window = launch("--radius", 0.03, "--progressive", "-o", "out.npy")
    window.after(lambda: window.click(210, PREFIX_ROW))
    assert 10 < window.count() < 400
    whole = sampled("--radius", 0.03, "--progressive")
    assert np.array_equal(window.export("out.npy"), whole[: window.count()])


def test_rounds_go_phase_by_phase(launch):
    window = launch("--radius", 0.08)

    def picture():
        return window.canvas()[120:]  # Below the legend.

    assert "round 0, list" in window.after(lambda: window.key("r"))
    assert not where(picture(), DART).any()
    for title, shown, absent in [
        ("round 0, throw", DART, KEPT),
        ("round 0, resolve", REJECTED, COVERAGE),
        ("round 0, mark", KEPT, REJECTED),
        ("round 1, list", POINT, KEPT),
    ]:
        assert title in window.after(lambda: window.key("Right"))
        until(lambda colour=shown: where(picture(), colour).sum() > 50, title)
        assert where(picture(), absent).sum() < 20
    assert "round 0, mark" in window.after(lambda: window.key("Left"))
    window.key("space")
    window.settle("round 1")
    window.key("space")


def test_periodic_boxes_tile_and_open_ones_never_end(launch):
    window = launch("--radius", 0.05, "-o", "out.npy")
    assert not where(window.canvas(), COPY).any()
    window.after(lambda: window.key("b"))
    window.shows(COPY, 2000)
    window.after(lambda: window.key("b"))
    before = where(window.canvas(), POINT)
    window.after(lambda: window.drag((PANEL + 450, 300), (PANEL + 150, 300)))
    moved = where(window.canvas(), POINT)
    assert (moved[:, :300] == before[:, 300:]).mean() > 0.999
    assert moved[:, 500:].sum() > 0.8 * moved[:, :100].sum() > 0

    points = window.export("out.npy")
    assert points[:, 0].max() > 1.5
    whole = sampled("--radius", 0.05, "--boundary", "open", "--box", -1, -1, 3, 2)
    assert {*map(tuple, points)} < {*map(tuple, whole)}


def test_a_copied_view_is_the_same_picture(launch):
    window = launch("--count", 3000)
    small = where(window.canvas(), POINT).mean()
    window.move(PANEL + 100, 200)
    window.xdo("click", "--repeat", 9, "--delay", 40, 4)
    window.key("d")
    until(lambda: where(window.canvas(), POINT).mean() < small / 4, "the disks")
    window.key("F12")
    until(Path("dartfield-1.png").exists)
    run_copied(window.copy("ctrl+shift+c"), "--window", "890x600", "--screenshot", "again.png")
    assert np.abs(canvas_of("again.png") - canvas_of("dartfield-1.png")).mean() < 0.5


def test_points_follow_the_paint(launch):
    window = launch("--radius", 0.03, "-o", "out.npy")
    window.key("p")
    window.after(lambda: window.drag((PANEL + 100, 150), (PANEL + 500, 150)))
    window.key("m")
    window.after(lambda: window.drag((PANEL + 100, 450), (PANEL + 500, 450)))
    points = window.export("out.npy")

    def count_near(y):
        return (np.abs(points - [0.5, y]) < [0.35, 0.03]).all(axis=1).sum()

    assert count_near(0.775) > 4 * count_near(0.5) > 0
    assert count_near(0.225) == 0
    Path("out.npy").unlink()
    run_copied(window.copy("ctrl+c"))
    assert np.array_equal(np.load("out.npy"), points)


def test_dropped_files_are_shown_and_bad_ones_change_nothing(launch):
    Image.fromarray(np.tile(np.uint8([0, 255]), (2, 1))).save("half.png")
    ring = [[0, 0], [9, 0], [0, 9], [0, 0]]
    Path("it's $(here).geojson").write_text(json.dumps({"type": "Polygon", "coordinates": [ring]}))
    Path("cube.obj").write_text(CUBE)
    np.save("cloud.npy", np.random.default_rng(1).random((5000, 3)))
    Path("cut.obj").write_text("v 0 0 0\nf 1 2 3\n")
    window = launch("-o", "out.npy")

    window.after(lambda: window.drop("half.png"))
    lit = window.canvas().max(axis=2) > 150
    assert lit[:, 310:].any()
    assert not lit[40:560, 40:290].any()

    title = window.after(lambda: window.drop("it's $(here).geojson"))
    window.drop("cut.obj")
    window.shows(ERROR, 1000)
    assert window.settle() == title
    window.after(lambda: window.key("n"))
    run_copied(window.copy("ctrl+c"))
    assert np.load("out.npy").sum(axis=1).max() < 9

    assert "500 points" in window.after(lambda: window.drop("cloud.npy"))
    window.after(lambda: window.drop("cube.obj"))
    before = window.canvas()
    window.drag(MIDDLE, (MIDDLE[0] + 80, MIDDLE[1] + 30))
    until(lambda: np.abs(window.canvas() - before).mean() > 5, "the mesh to turn")


def test_bad_values_leave_the_last_result(launch):
    window = launch("--radius", 0.05)
    title = window.title()
    for value in ("oops", "1e-9"):
        window.key("Escape")
        until(lambda: not where(window.canvas(), ERROR).any(), "the message to go")
        window.type_into(RADIUS_FIELD, value)
        window.shows(ERROR, 1000)
        assert window.settle() == title
        window.shows(POINT, 1000)


def test_a_missing_file_at_the_start_is_a_message(launch):
    window = launch("--mesh", "missing.obj")
    window.shows(ERROR, 1000)
    window.shows(POINT, 1000)


def test_a_newer_request_ends_a_long_one(launch):
    window = launch("--box", 0, 0, 0, 1, 1, 1, "--radius", 0.1, "--backend", "cpu")
    window.type_into(RADIUS_FIELD, "0.006")
    until(lambda: window.title().endswith("…"))
    seen = set()
    window.type_into(RADIUS_FIELD, "0.2")
    until(lambda: seen.add(title := window.title()) or "radius 0.2," in title)
    assert not any("0.006" in title for title in seen)


def test_it_follows_a_resize_and_then_idles(launch):
    window = launch("--analysis")
    window.shows(DART)
    window.xdo("windowsize", window.window.id, 1200, 850)
    until(lambda: where(window.canvas(), POINT)[700:, :500].any(), "the larger picture")

    def ticks():
        fields = Path(f"/proc/{window.process.pid}/stat").read_text().split()
        return int(fields[13]) + int(fields[14])

    def uses_no_time():
        before = ticks()
        time.sleep(0.5)
        return ticks() == before

    until(uses_no_time, "the viewer to idle")
