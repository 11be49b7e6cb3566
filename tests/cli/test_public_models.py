"""Other people's meshes and clouds, against what trimesh reads in them."""

import math

import pytest
from inputs import public_file
from program import figures, succeed

# Triangles, area and, if it is closed, volume. The area of a bent face depends on its split.
MESHES = {
    "spot.obj": (5856, 5.70952, 0.718259),
    "stanford-bunny.obj": (69451, 0.0571288, None),
    "fandisk.obj": (12946, 60.6691, 20.2434),
    "beetle.obj": (2053, 0.535129, None),
    "suzanne.obj": (968, None, None),
    "suzanne.ply": (968, None, None),
    "featuretype.STL": (3476, 53.8274, 11.6277),
    "fuze.ply": (1000, 0.0447223, 0.000606689),
    "soup.stl": (100, 14.5789, None),
    # Its faces wind both ways. This is the volume once trimesh has mended them.
    "multibody.stl": (32, 0.367239, 0.00742322),
    "two_objects_mixed_case_names.stl": (24, 12, 2),
    "cube.OBJ": (12, 6, 1),
    "cube_blender_uv.ply": (12, 6, 1),
    "negative_indices.obj": (12, 24, 8),
    "comments.off": (12, 32, 12.3168),
    "whitespace.off": (12, 32, 12.3168),
    "polygonfaces.obj": (3, None, None),
}
CLOUDS = {
    "points_agisoft.xyz": 100,
    "points_cloudcompare.xyz": 101,
    "points_ascii_with_lists.ply": 5,
    "points_bin.ply": 5,
    "points_emptyface.ply": 1024,
}


def fill(domain: str) -> dict[str, float]:
    """The check of about 500 points, which must be spaced, in the domain and maximal."""
    radius = figures(f"sample {domain} --count 500")["radius"]
    succeed(f"sample {domain} --radius {radius} -o points.npy")
    report = figures(f"check points.npy {domain} --radius {radius}")
    assert report["outside"] == 0
    assert report["largest_gap"] <= 1.001 * radius
    return report


@pytest.mark.parametrize("name", MESHES)
def test_a_mesh_is_read_whole_and_filled(name: str) -> None:
    path = public_file(f"meshes/{name}")
    triangles, area, volume = MESHES[name]
    surface = fill(f"--mesh {path}")
    assert surface["triangles"] == triangles
    if area:
        disks = surface["count"] * math.pi * surface["radius"] ** 2 / 4
        assert disks / surface["packing"] == pytest.approx(area, rel=1e-5)
    if volume:
        solid = fill(f"--solid {path}")
        balls = solid["count"] * math.pi * solid["radius"] ** 3 / 6
        assert balls / solid["packing"] == pytest.approx(volume, rel=1e-5)


@pytest.mark.parametrize("name", CLOUDS)
def test_a_cloud_is_read_whole_and_thinned(name: str) -> None:
    path = public_file(f"clouds/{name}")
    radius = figures(f"thin {path} --count 3")["radius"]
    assert figures(f"thin {path} --radius {radius} -o kept.ply")["left_out"] == []
    report = figures(f"check kept.ply --cloud {path} --radius {radius}")
    assert (report["input_count"], report["outside"], report["covered"]) == (CLOUDS[name], 0, True)
