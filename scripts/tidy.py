#!/usr/bin/env python3
"""Run clang-tidy on C, C++ and CUDA sources, in parallel and once each.

The build's compile commands cannot be used as they are: clang rejects nvcc's flags and some of
g++'s, and would go over a source again for each instruction set that it is compiled for.
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
INCLUDE_FLAGS = [f"-I{ROOT}", f"-I{ROOT / 'include'}"]


def build_flags(build_dir: Path) -> dict[Path, list[str]]:
    """The macros, include paths and instruction set of each source's first compile command."""
    flags: dict[Path, list[str]] = {}
    for entry in json.loads((build_dir / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace(" -isystem ", " -isystem"))
        kept = [word for word in words if word.startswith(("-D", "-I", "-isystem", "-m"))]
        flags.setdefault(Path(entry["file"]).resolve(), kept)
    return flags


def cuda_flags() -> list[str] | None:
    """The flags that let clang parse CUDA, or None if there is no toolkit."""
    nvcc = shutil.which("nvcc")
    if nvcc is None:
        return None
    toolkit = Path(nvcc).resolve().parent.parent
    return [
        "-xcuda",
        "--cuda-host-only",
        "-nocudalib",
        "-Wno-unknown-cuda-version",
        f"--cuda-path={toolkit}",
        f"-isystem{toolkit / 'include' / 'cccl'}",
    ]


def is_clean(source: Path, flags: list[str]) -> bool:
    """Lints one source, and prints what it finds."""
    language = cuda_flags() if source.suffix == ".cu" else ["-fopenmp"]
    if language is None:
        print(f"{source}: skipped, since there is no CUDA toolkit", flush=True)
        return True
    standard = "-std=c99" if source.suffix == ".c" else "-std=c++20"
    compiler_flags = [standard, *INCLUDE_FLAGS, *flags, *language]
    command = ["clang-tidy-22", "--quiet", str(source), "--", *compiler_flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        print(result.stdout or result.stderr, end="", flush=True)
    return result.returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build_dir", type=Path, help="a folder with compile_commands.json")
    parser.add_argument("sources", type=Path, nargs="+")
    args = parser.parse_args()
    flags = build_flags(args.build_dir)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = pool.map(lambda path: is_clean(path, flags.get(path.resolve(), [])), args.sources)
        return 0 if all(list(results)) else 1


if __name__ == "__main__":
    sys.exit(main())
