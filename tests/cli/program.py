"""Runs the built `dartfield`, and reads and judges its files with none of the project's code."""

import json
import os
import re
import resource
import subprocess
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial import cKDTree

PROGRAM = os.environ["DARTFIELD_PROGRAM"]
SANITIZED = os.environ["DARTFIELD_SANITIZED"] == "1"

Points = NDArray[np.float64]
Result = subprocess.CompletedProcess[str]


def command(line: str) -> list[str]:
    return [PROGRAM, *line.split()]


def run(line: str, **options: Any) -> Result:  # noqa: ANN401 (they are subprocess.run's)
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.run(command(line), text=True, timeout=300, check=False, **options)


def succeed(line: str) -> Result:
    result = run(line)
    assert result.returncode == 0, result.stderr
    return result


def figures(line: str, status: int = 0) -> dict[str, Any]:
    """The one JSON object that the command prints."""
    result = run(f"{line} --json")
    assert (result.returncode, result.stderr) == (status, "")
    return dict(json.loads(result.stdout))


def assert_error(result: Result, status: int, *words: str) -> None:
    assert result.returncode == status, result.stderr
    assert not result.stdout
    assert result.stderr.startswith("dartfield: ")
    assert result.stderr.count("\n") == 1
    for word in words:
        assert word in result.stderr


def limit(kind: int, value: int) -> Callable[[], None]:
    """A `preexec_fn` that sets a resource limit."""
    return lambda: resource.setrlimit(kind, (value, value))


def files() -> list[str]:
    return sorted(path.name for path in Path().iterdir())


def read(name: str) -> Points:
    path = Path(name)
    match path.suffix:
        case ".npy":
            points = np.load(path)
        case ".csv":
            points = np.loadtxt(path, delimiter=",", skiprows=1, ndmin=2)
        case ".xyz":
            points = np.loadtxt(path, ndmin=2)
        case ".rps":
            points = np.fromfile(path, "<f4").reshape(-1, 2)
        case ".ply":
            header, body = path.read_bytes().split(b"end_header\n", 1)
            kinds = {"double": "<f8", "float": "<f4", "uchar": "u1"}
            properties = re.findall(r"property (\w+) (\w+)", header.decode())
            rows = np.frombuffer(body, [(column, kinds[kind]) for kind, column in properties])
            points = np.column_stack([rows["x"], rows["y"]])
        case _:
            collection = json.loads(path.read_text())
            points = np.vstack([item["geometry"]["coordinates"] for item in collection["features"]])
    return np.asarray(points[:, :2], np.float64)


def sample(line: str, name: str = "points.npy") -> Points:
    succeed(f"sample {line} -o {name}")
    return read(name)


def least_distance(points: Points, period: float | None = None) -> float:
    return float(cKDTree(points, boxsize=period).query(points, k=2)[0][:, 1].min())


def probed_gap(points: Points, box: list[float], period: float | None = None) -> float:
    """The largest gap at 400 x 400 places: short of the truth by half their diagonal at most."""
    x, y = np.meshgrid(np.linspace(box[0], box[2], 400), np.linspace(box[1], box[3], 400))
    places = np.column_stack([x.ravel(), y.ravel()])
    return float(cKDTree(points, boxsize=period).query(places)[0].max())
