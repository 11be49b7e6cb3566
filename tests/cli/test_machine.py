"""Help, `dartfield info` and `dartfield bench`."""

import os

import pytest
from program import assert_error, figures, run, succeed


@pytest.mark.parametrize("name", ["sample", "stipple", "check", "analyze", "bench", "info"])
def test_help(name: str) -> None:
    assert name in succeed("--help").stdout
    assert "--json" in succeed(f"{name} --help").stdout


def test_info() -> None:
    info = figures("info")
    text = succeed("info").stdout
    assert succeed("--version").stdout == f"dartfield {info['version']}\n"
    assert f"{info['version']}, pattern version {info['pattern_version']}" in text
    assert info["backends"]["cpu"]["available"]
    assert info["backends"]["cuda"]["detail"] in text


@pytest.mark.parametrize("line", ["sample --count 9", "bench --max-points 1e4"])
def test_a_named_backend_that_cannot_run_is_an_error(line: str) -> None:
    no_gpu = {**os.environ, "CUDA_VISIBLE_DEVICES": ""}
    assert_error(run(f"{line} --backend cuda", env=no_gpu), 1, "cuda")


def test_a_small_job_does_not_start_cuda() -> None:
    result = run("sample --count 1000 --json", env={**os.environ, "LD_DEBUG": "libs"})
    assert '"backend":"cpu"' in result.stdout
    assert "libcuda" not in result.stderr


def test_bench() -> None:
    line = "bench --backend cpu --threads 1 --max-points 1e4"
    rows = figures(line)["rows"]
    table = succeed(line).stdout
    assert rows
    for row in rows:
        assert (row["backend"], row["threads"]) == ("cpu", 1)
        assert row["points_per_second"] == pytest.approx(row["count"] / row["seconds"])
        assert row["job"] in table


def require_mesa() -> None:
    raster = figures("info")["backends"]["raster"]
    if "llvmpipe" not in raster["detail"]:
        pytest.skip(f"raster is not on Mesa's software driver: {raster['detail']}")


def test_raster_gives_the_same_points() -> None:
    require_mesa()
    line = "sample --radius 0.02 --boundary periodic --backend"
    assert succeed(f"{line} raster").stdout == succeed(f"{line} cpu").stdout


@pytest.mark.parametrize(
    "setting", [{"MESA_GL_VERSION_OVERRIDE": "3.3"}, {"__EGL_VENDOR_LIBRARY_DIRS": "/nowhere"}]
)
def test_raster_with_an_old_driver_or_none(setting: dict[str, str]) -> None:
    require_mesa()
    result = run("sample --count 9 --backend raster", env={**os.environ, **setting})
    assert_error(result, 1, "OpenGL 4.5", "cpu")
