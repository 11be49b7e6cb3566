"""`--screenshot`, with no display."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from driver import CUBE, POINT, PROGRAM, VIEWER, canvas_of, output_of, where
from PIL import Image


def shot(*arguments):
    command = [VIEWER, "--window", "890x600", "--screenshot", "shot.png", "--json", *arguments]
    return json.loads(output_of(*command)), canvas_of("shot.png")


@pytest.mark.parametrize(
    ("options", "output"),
    [
        ("--radius 0.02 --backend raster", "a.rps"),
        ("--class 0.1:5 --class 0.03 --boundary periodic", "a.svg"),
        ("--box 500000 4500000 500010 4500010 --radius 0.3", "a.geojson"),
        ("--mesh cube.obj --count 700 --dtype f32", "a.ply"),
        ("--solid cube.obj --inset 0.1 --radius 0.1", "a.csv"),
    ],
)
def test_an_export_is_the_file_of_the_command_line(options, output):
    Path("cube.obj").write_text(CUBE)
    figures, canvas = shot(*options.split(), "-o", output)
    expected = output_of(PROGRAM, "sample", *options.split(), "--json", "-o", f"b{output}")
    assert figures["count"] == json.loads(expected)["count"]
    assert Path(output).read_bytes() == Path(f"b{output}").read_bytes()
    assert (canvas.max(axis=2) > 150).mean() > 0.01


def test_map_coordinates_are_drawn_as_sharply_as_small_ones():
    box = ("--box", 500000, 4500000, 500001, 4500001, "--radius", 0.05)
    _, canvas = shot(*box, "-o", "a.npy")
    places = (np.load("a.npy") - [500000.5, 4500000.5]) * [600 / 1.1, -600 / 1.1]
    columns, rows = (300 + places).astype(int).T
    assert where(canvas, POINT)[rows, columns].all()


def test_the_tone_holds_from_large_dots_to_a_million():
    # Dots half a radius wide cover a quarter of the packing.
    for radius in (0.02, 0.0008):
        _, canvas = shot("--radius", radius)
        assert 0.11 < (canvas[50:550, 50:550, 0].mean() - 0x14) / (0xEE - 0x14) < 0.16


def test_a_slice_takes_away_what_lies_past_it():
    side_view = ("--box", 0, 0, 0, 1, 1, 1, "--radius", 0.1, "--orbit", "0,0")
    for arguments, has_top in [((), True), (("--slice", "z:0.5"), False)]:
        _, canvas = shot(*side_view, *arguments)
        balls = canvas[..., 0] > canvas[..., 2] + 20
        assert balls[305:].mean() > 0.5
        assert balls[:295].any() == has_top


def test_a_larger_scale_is_the_same_picture_in_more_pixels():
    shot()
    plain = np.asarray(Image.open("shot.png")).astype(int)
    shot("--scale", 2)
    assert np.abs(np.asarray(Image.open("shot.png").reduce(2)) - plain).mean() < 4


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--mesh missing.obj", "missing.obj"),
        ("notes.doc", "cannot tell"),
        ("--radius 1e-7", "at most 20,000,000"),
        ("--step 2:wait", "list, throw, resolve, mark"),
        ("--step 1 --class 0.1", "one radius"),
        ("--step 1 --box 0 0 0 1 1 1", "plane"),
        ("--slice z:0.5", "3D"),
        ("--look 0,0,0,-1", "height"),
        ("half.png --boundary periodic --mask half.png", "FILE"),
    ],
)
def test_a_failure_is_one_line_and_no_picture(arguments, cause):
    command = [VIEWER, "--screenshot", "shot.png", *arguments.split()]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1
    assert not Path("shot.png").exists()


def test_without_a_display_the_window_says_what_to_do():
    result = subprocess.run([VIEWER], capture_output=True, text=True, check=False)
    assert result.returncode == 1
    assert "--screenshot" in result.stderr
