"""`dartfield sample` under density and spacing maps: tone, scale and which way is up."""

from pathlib import Path

import numpy as np
import pytest
from inputs import assert_disks_are_apart, inside, public_file, sample_columns, save_image
from PIL import Image
from program import figures, least_distance, probed_gap, sample


def test_a_step_of_4_to_1_gives_counts_of_4_to_1_with_no_ridge_or_moat() -> None:
    np.save("step.npy", [[1, 0.25]])
    points = sample("--density step.npy --box 0 0 40 4000 --radius 1")
    # Bands two radii wide, away from the walls.
    bands = np.histogram(points[:, 0], np.arange(6, 35, 2))[0]
    assert bands[:7].sum() / bands[7:].sum() == pytest.approx(4, rel=0.04)
    assert bands[6] == pytest.approx(bands[:5].mean(), rel=0.08)
    assert bands[7:9].mean() == pytest.approx(bands[9:].mean(), rel=0.08)
    assert least_distance(points) >= 1


def test_a_16_bit_map_is_scaled_and_not_clipped() -> None:
    Image.fromarray(np.array([[40000, 10000]], np.int32)).convert("I;16").save("deep.png")
    np.save("shares.npy", np.array([[40000, 10000]], np.uint16))
    points = sample("--density deep.png --radius 0.01")
    assert np.array_equal(points, sample("--density shares.npy --radius 0.01"))
    full = figures("sample --radius 0.01")["count"]
    assert inside(points, 0, 0, 1).sum() == pytest.approx(full * 40000 / 65535, rel=0.04)


@pytest.mark.parametrize("option", ["--density", "--spacing", "--mask"])
def test_a_transparent_background_has_no_points(option: str) -> None:
    save_image("cutout.png", [[[255, 255, 255, 0], [255, 255, 255, 255]]])
    points = sample(f"{option} cutout.png --radius 0.05")
    assert len(points) > 200
    assert inside(points, 1, 0, 1).all()


@pytest.mark.parametrize("name", ["map.png", "map.pgm", "map.npy"])
def test_an_image_starts_at_the_top_and_an_array_at_the_bottom(name: str) -> None:
    rows = np.array([[255, 0], [0, 0]], np.uint8)
    (np.save if name == "map.npy" else save_image)(name, rows)
    points = sample(f"--density {name} --count 50")
    assert inside(points, 0, 0 if name == "map.npy" else 1, 1).all()


def test_a_rotated_photograph_comes_out_upright() -> None:
    upright = np.zeros((32, 16), np.uint8)
    upright[:8, :8] = 255
    exif = Image.Exif()
    exif[0x112] = 6
    Image.fromarray(np.rot90(upright)).save("photo.jpg", exif=exif, quality=100)
    assert figures("sample --density photo.jpg --radius 0.5 -o dots.png")["box"] == [0, 0, 16, 32]
    rows, columns = np.nonzero(np.asarray(Image.open("dots.png")) < 128)
    assert 0.24 < rows.max() / 1024 < 0.26
    assert 0.24 < columns.max() / 1024 < 0.26


@pytest.mark.parametrize(("options", "scale"), [("", 1), ("--radius 0.5", 0.5)])
def test_a_spacing_map_gives_the_radius(options: str, scale: float) -> None:
    np.save("radii.npy", np.array([[2, 8]], np.uint8))
    points, table = sample_columns(f"--spacing radii.npy --box 0 0 200 100 {options}")
    assert table.dtype.names == ("x", "y", "radius")
    assert table["radius"][points[:, 0] < 90] == pytest.approx(2 * scale, rel=1e-3)
    assert table["radius"][points[:, 0] > 110] == pytest.approx(8 * scale, rel=1e-3)
    assert_disks_are_apart(points, table["radius"])
    assert probed_gap(points, [0, 0, 90, 100]) <= 2.01 * scale


def test_a_periodic_density_map_tiles() -> None:
    np.save("map.npy", [[1, 0.3], [0.5, 1]])
    assert least_distance(sample("--density map.npy --radius 0.05 --boundary periodic"), 2) >= 0.05


def test_a_picture_keeps_the_tone_of_a_density_map() -> None:
    np.save("step.npy", [[1, 0.25]])
    figures("sample --density step.npy --radius 0.02 -o dots.png")
    dense, sparse = np.array_split(255 - np.asarray(Image.open("dots.png")), 2, axis=1)
    assert dense.mean() / sparse.mean() == pytest.approx(4, rel=0.15)


def test_each_png_of_pngsuite_gives_the_tone_that_pillow_reads() -> None:
    paths = sorted(public_file("images/pngsuite").glob("*.png"))
    assert paths
    full = figures("sample --box 0 0 32 32 --radius 0.15")["count"]
    for path in paths:
        image = Image.open(path)
        if image.mode.startswith("I"):
            tone = np.asarray(image) / 65535
        else:
            grey, alpha = np.asarray(image.convert("RGBA").convert("LA")).T / 255
            tone = grey * alpha
        Path(path.name).symlink_to(path)
        count = figures(f"sample --density {path.name} --radius 0.15")["count"]
        assert count / full == pytest.approx(tone.mean(), rel=0.03), path.name
