#!/usr/bin/env python3
"""Times Dartfield beside SciPy's sampler on one core, and times the whole process.

bench/against_scipy.py [PATH TO DARTFIELD]
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import scipy
from scipy.stats import qmc


def scipy_points_per_second() -> float:
    """The median of three runs of about 6,000 points; larger ones are no faster a point."""
    rates = []
    for seed in range(3):
        start = time.perf_counter()
        points = qmc.PoissonDisk(2, radius=0.01, seed=seed).fill_space()
        rates.append(len(points) / (time.perf_counter() - start))
    return statistics.median(rates)


def dartfield_points_per_second(program: Path) -> float:
    options = ["--backend", "cpu", "--threads", "1", "--max-points", "1e6", "--json"]
    output = subprocess.run([program, "bench", *options], check=True, capture_output=True).stdout
    largest = max(json.loads(output)["rows"], key=lambda row: int(row["count"]))
    return float(largest["points_per_second"])


def process_seconds(program: Path, options: list[str], file_name: str, runs: int) -> float:
    times = []
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(runs):
            output = ["--seed", str(seed), "-o", str(Path(folder) / f"{seed}-{file_name}")]
            start = time.perf_counter()
            subprocess.run([program, "sample", *options, *output], check=True, capture_output=True)
            times.append(time.perf_counter() - start)
            Path(output[-1]).unlink()
    return statistics.median(times)


def main() -> None:
    program = Path(sys.argv[1] if len(sys.argv) > 1 else "build/dartfield").resolve()
    ours, theirs = dartfield_points_per_second(program), scipy_points_per_second()
    print(f"one core, Dartfield: {ours:,.0f} points/s")
    print(f"one core, SciPy {scipy.__version__}: {theirs:,.0f} points/s")
    print(f"ratio: {ours / theirs:,.0f}")
    for options, file_name, runs in [
        (["--count", "1000"], "points.npy", 51),
        (["--radius", "0.0001"], "points.npy", 3),
        (["--radius", "0.0001"], "points.csv", 3),
    ]:
        milliseconds = 1000 * process_seconds(program, options, file_name, runs)
        print(f"whole process, {' '.join(options)} -o {file_name}: {milliseconds:,.1f} ms")


if __name__ == "__main__":
    main()
