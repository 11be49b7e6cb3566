import os
import subprocess

import pytest
from driver import Window


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.delenv("DISPLAY", raising=False)


@pytest.fixture(scope="session")
def display():
    """An X server of the tests' own, on the first free number."""
    read_end, write_end = os.pipe()
    command = ["Xvfb", "-displayfd", str(write_end), "-screen", "0", "1280x900x24", "-noreset"]
    with subprocess.Popen([*command, "-nolisten", "tcp"], pass_fds=[write_end]) as server:
        os.close(write_end)
        with os.fdopen(read_end) as announcement:
            yield f":{announcement.readline().strip()}"
        server.terminate()


@pytest.fixture
def launch(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    windows = []

    def start(*arguments):
        windows.append(Window(arguments))
        windows[-1].attach()
        return windows[-1]

    yield start
    for window in windows:
        window.process.kill()
        window.process.communicate()
