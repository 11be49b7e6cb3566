"""A bad request ends with status 2, one line that names it, and no file."""

import pytest
from program import assert_error, files, run

MAP_SQUARE = "--box 500000 4500000 500010 4500010 --radius 0.05"
CUBE = "--box 0 0 0 1 1 1"

# A command line, and what its error must mention.
REFUSALS = {
    "": ["--help"],
    "smaple": ["smaple"],
    "sample": ["--radius", "--count"],
    "sample --radius 0.1 --count 10": ["--radius", "--count"],
    "sample --radius": ["--radius"],
    "sample --radius 0.1 --radius 0.2": ["--radius"],
    "sample --radius 0.1 --colour red": ["--colour red", "sample --help"],
    "sample --radius 0.1 points.npy": ["points.npy"],
    **{f"sample --radius {r}": ["--radius", r] for r in ["0", "-1", "nan", "inf", "1e999", "1cm"]},
    **{f"sample --count {n}": ["--count", n] for n in ["0", "-5", "2.5", "1e30", "many"]},
    **{f"sample --count 9 --seed {s}": ["--seed", s] for s in ["-1", "1.5", str(2**64)]},
    **{f"sample --count 9 --threads {t}": ["--threads", t] for t in ["-1", "1.5", "99999"]},
    "sample --count 9 --boundary torus": ["torus", "hard, periodic, open"],
    "sample --count 9 --backend metal": ["metal", "auto, cuda, cpu, raster"],
    "sample --count 9 --device first": ["--device", "first"],
    "sample --count 9 --device 0 --backend cpu": ["cpu", "device"],
    "sample --count 9 --dtype f16": ["f16", "f64, f32"],
    "sample --box 0 0 1 --count 9": ["0 0 1", "four numbers"],
    "sample --box 0 0 1 1 1 --count 9": ["0 0 1 1 1", "four numbers"],
    "sample --box 0 0 0 1 --count 9": ["box"],
    "sample --box 0 7 1 3 --count 9": ["box", "7"],
    "sample --box 0 0 inf 1 --count 9": ["box", "inf"],
    "sample --radius 2 --boundary periodic": ["period"],
    "sample --radius 1e-9 -o points.npy": ["e+17"],
    f"sample {MAP_SQUARE} --dtype f32 -o points.npy": ["float32", "float64"],
    f"sample {MAP_SQUARE} -o points.rps": ["float32", "float64"],
    "sample --count 9 --dtype f64 -o points.rps": ["points.rps", "--dtype"],
    "sample --count 9 --json -o -": ["--json"],
    "sample --count 9 -o points.doc": ["points.doc", "npy"],
    # The path is judged before the request, which here is impossible too.
    "sample --radius 1e-9 -o absent/points.npy": ["absent"],
    **{f"sample --class {c}": ["--class", c, "R:N"] for c in ["0", "2:", ":9", "2:0", "2:1.5"]},
    **{
        f"sample --radius 1 --{option} absent.npy -o points.npy": ["absent.npy"]
        for option in ["polygon", "mask", "density", "spacing", "fixed", "class-distances"]
    },
    "sample --radius 1 --mask a.png --mask b.png": ["--mask"],
    "sample --box 0 0 1 1 1 0 --count 9": ["box"],
    **{
        f"sample {CUBE} {option}": [option.split()[0], "2D"]
        for option in ["--class 1", "--spacing a.npy"]
    },
    f"sample {CUBE} --count 9 --polygon a.geojson": ["--polygon", "2D"],
    f"sample {CUBE} --count 9 --density a.npy --density b.npy": ["second --density"],
    f"sample {CUBE} --count 9 -o points.rps": ["points.rps", "3D"],
    f"sample {CUBE} --count 9 --backend raster": ["raster"],
    f"sample {CUBE} --radius 1e-7": ["e+20"],
    "sample --count 9 --inset 1": ["--inset", "--solid"],
    "sample --count 9 --solid a.obj --inset -1": ["--inset", "-1"],
    "sample --count 9 --solid a.obj --two-sided": ["--two-sided", "--mesh"],
    "sample --count 9 --solid a.obj --box 0 0 1 1": ["--solid", "six"],
    "sample --count 9 --solid a.obj --boundary open": ["--boundary", "--solid"],
    "sample --count 9 --mesh a.obj --solid a.obj": ["--mesh", "--solid"],
    "sample --count 9 --mesh a.obj --mask a.npy": ["--mesh", "--mask"],
    f"sample --count 9 --mesh a.obj {CUBE}": ["--mesh", "--box"],
    "sample --count 9 --mesh absent.obj": ["absent.obj"],
    "sample --count 9 --mesh a.fbx": ["a.fbx", ".glb"],
    f"stipple a.png {CUBE}": ["2D"],
    "thin --radius 1": ["CLOUD"],
    "thin a.ply": ["--radius", "--count"],
    "thin a.ply --radius 1 --count 9": ["--radius", "--count"],
    "thin a.ply --radius 1 --dtype f32": ["--dtype"],
    "thin absent.ply --radius 1 -o kept.ply": ["absent.ply"],
    "check points.npy --radius 1 --cloud a.npy --box 0 0 1 1": ["--cloud", "--box"],
    "check points.npy --radius 1 --cloud a.npy --inset 1": ["--inset"],
    "check --radius 1": ["POINTS"],
    "check points.npy": ["--radius"],
    "check points.npy --radius 1": ["points.npy"],
    "check points.npy --radius 1 --boundary periodic": ["--box"],
    "check points.npy --radius 1 --seed 3": ["--seed"],
    "bench --max-points 0": ["--max-points"],
    "bench --backend cpu --max-points 1": ["--max-points"],
    "info --threads 2": ["--threads"],
}


@pytest.mark.parametrize("line", REFUSALS)
def test_refusal(line: str) -> None:
    assert_error(run(line), 2, *REFUSALS[line])
    assert files() == []
