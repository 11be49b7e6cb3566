"""Signals and exhausted resources leave the old file whole, and nothing beside it."""

import os
import pty
import resource
import signal
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest
from program import SANITIZED, assert_error, command, files, limit, run

# Several seconds of work, which the tests cut short.
LONG_JOB = "sample --radius 0.00005 --dtype f32 --backend cpu --threads 1 -o old.npy"


@pytest.fixture
def old_file() -> Iterator[None]:
    Path("old.npy").write_text("old")
    yield
    assert files() == ["old.npy"]
    assert Path("old.npy").read_text() == "old"


@contextmanager
def started(line: str, stderr: int = subprocess.PIPE) -> Iterator[subprocess.Popen[bytes]]:
    def heed_interrupts() -> None:
        # A test run in the background inherits them ignored.
        for number in (signal.SIGINT, signal.SIGHUP):
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(
        command(line), stdout=subprocess.PIPE, stderr=stderr, preexec_fn=heed_interrupts
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.usefixtures("old_file")
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_signal(number: signal.Signals) -> None:
    with started(LONG_JOB) as process:
        while len(files()) < 2 and process.poll() is None:
            time.sleep(0.001)
        process.send_signal(number)
        assert process.communicate() == (b"", b"")
        assert process.returncode == -number


@pytest.mark.usefixtures("old_file")
def test_progress_on_a_terminal() -> None:
    screen, terminal = pty.openpty()
    with started(LONG_JOB, stderr=terminal) as process:
        os.close(terminal)
        assert os.read(screen, 100).startswith(b"\rsampling")
        process.terminate()
        process.wait()
    os.close(screen)


@pytest.mark.usefixtures("old_file")
def test_a_file_that_cannot_grow() -> None:
    result = run("sample --radius 0.01 -o old.npy", preexec_fn=limit(resource.RLIMIT_FSIZE, 4096))
    assert_error(result, 1, "old.npy")


@pytest.mark.parametrize("line", ["sample --radius 0.1", "sample --radius 0.1 --json", "info"])
def test_a_full_disk_behind_standard_output(line: str) -> None:
    with Path("/dev/full").open("w") as full:
        assert_error(run(line, stdout=full), 1, "standard output")


@pytest.mark.skipif(SANITIZED, reason="ASan cannot start under a memory cap")
@pytest.mark.usefixtures("old_file")
def test_a_memory_cap() -> None:
    line = "sample --radius 0.0001 --backend cpu --threads 1 -o old.npy"
    result = run(line, preexec_fn=limit(resource.RLIMIT_AS, 256 << 20))
    assert_error(result, 1, "memory")


def test_a_reader_that_leaves_early() -> None:
    with started("sample --radius 0.003") as process:
        assert process.stdout
        assert process.stderr
        assert process.stdout.readline() == b"x,y\n"
        process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == -signal.SIGPIPE
