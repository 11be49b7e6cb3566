"""Writes the files that `dartfield sample` reads, and reads the columns that it writes."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
from numpy.typing import ArrayLike, NDArray
from PIL import Image
from program import Points, succeed
from scipy.spatial import cKDTree

Ring = list[list[float]]


def square(x: float, y: float, side: float) -> Ring:
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]


def save_polygon(*parts: list[Ring]) -> None:
    Path("shape.geojson").write_text(json.dumps({"type": "MultiPolygon", "coordinates": parts}))


def save_image(name: str, rows: ArrayLike) -> None:
    Image.fromarray(np.asarray(rows, np.uint8)).save(name)


def save_mesh(name: str, vertices: ArrayLike, faces: ArrayLike) -> None:
    """As OBJ. The faces count their vertices from 0."""
    with Path(name).open("w") as file:
        np.savetxt(file, vertices, "v %.17g %.17g %.17g")
        np.savetxt(file, np.add(faces, 1), "f %d %d %d")


def public_file(name: str) -> Path:
    """A file of other people's, which the project cannot hold, from the folder DARTFIELD_DATA."""
    path = Path(os.environ.get("DARTFIELD_DATA", "absent"), name)
    if not path.exists():
        pytest.skip(f"DARTFIELD_DATA does not name a folder with {name}")
    return path


def sample_columns(line: str) -> tuple[Points, NDArray[np.void]]:
    """The points, and the whole table by the names of its columns."""
    succeed(f"sample {line} -o points.csv")
    table = np.genfromtxt("points.csv", delimiter=",", names=True, ndmin=1)
    return np.column_stack([table[axis] for axis in "xyz" if axis in table.dtype.names]), table


def inside(points: Points, x: float, y: float, side: float) -> NDArray[np.bool_]:
    return ((points >= [x, y]) & (points < [x + side, y + side])).all(axis=1)


def distance_between(first: Points, second: Points) -> float:
    return float(cKDTree(first).query(second)[0].min())


def assert_disks_are_apart(points: Points, radii: NDArray[np.float64]) -> None:
    i, j = cKDTree(points).query_pairs(1.01 * radii.max(), output_type="ndarray").T
    assert len(i) > 0
    assert (np.hypot(*(points[i] - points[j]).T) >= (radii[i] + radii[j]) / 2).all()
