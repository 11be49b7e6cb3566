"""Drives the viewer's window as a user would, and reads its title and its pixels."""

import os
import re
import shlex
import subprocess
import time
from pathlib import Path

import numpy as np
from PIL import Image
from Xlib import X
from Xlib.display import Display
from Xlib.protocol import event

VIEWER = os.environ["DARTFIELD_VIEWER"]
PROGRAM = os.environ["DARTFIELD_PROGRAM"]
SIZE = (890, 600)
PANEL = 290

POINT = 0xEEF2F7
COPY = 0x7F9CC4
DART = 0xFFD24A
KEPT = 0x45E08C
REJECTED = 0xFF5C6C
COVERAGE = 0x37304F
ERROR = 0x7A2630

CUBE = """v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nv 0 0 1\nv 1 0 1\nv 0 1 1\nv 1 1 1
f 1 3 4 2\nf 5 6 8 7\nf 1 2 6 5\nf 3 7 8 4\nf 1 5 7 3\nf 2 4 8 6\n"""


def output_of(*command):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True, timeout=120).stdout


def run_copied(line, *more):
    """Runs a copied command through a shell, as pasting it would."""
    path = f"{Path(PROGRAM).parent}:{os.environ['PATH']}"
    return output_of("env", f"PATH={path}", "sh", "-c", f"{line} {shlex.join(more)}")


def canvas_of(path):
    return np.asarray(Image.open(path).convert("RGB"))[:, PANEL:].astype(int)


def where(pixels, colour):
    return np.abs(pixels - list(colour.to_bytes(3, "big"))).max(axis=2) < 6


def until(condition, what="the condition"):
    deadline = time.monotonic() + 60
    while not (value := condition()):
        assert time.monotonic() < deadline, f"waited in vain for {what}"
        time.sleep(0.02)
    return value


class Window:
    def __init__(self, arguments):
        command = [VIEWER, "--window", f"{SIZE[0]}x{SIZE[1]}", *map(str, arguments)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)

    def attach(self):
        self.display = Display()
        found = output_of("xdotool", "search", "--sync", "--onlyvisible", "--pid", self.process.pid)
        self.window = self.display.create_resource_object("window", int(found.split()[0]))
        self.xdo("windowmove", self.window.id, 0, 0, "windowfocus", "--sync", self.window.id)
        self.move(PANEL - 4, 2)
        self.settle()

    def xdo(self, *words):
        output_of("xdotool", *words)

    def title(self):
        assert self.process.poll() is None, "the viewer has ended"
        name = self.display.intern_atom("_NET_WM_NAME")
        return self.window.get_full_text_property(name) or ""

    def settle(self, expected=""):
        """Waits for a title that has the text and says that nothing more is to come."""

        def is_settled():
            return re.search(f"{expected}[^…]*$", title := self.title()) and "…" not in title

        until(is_settled, f"the title '{expected}'")
        return self.title()

    def after(self, action):
        """Waits for the title to change, and then to settle."""
        before = self.settle()
        action()
        until(lambda: self.title().removesuffix(" …") != before, f"a change from '{before}'")
        return self.settle()

    def count(self):
        return int(re.search(r"([\d,]+) points", self.title())[1].replace(",", ""))

    def canvas(self):
        size = self.window.get_geometry()
        raw = self.window.get_image(0, 0, size.width, size.height, X.ZPixmap, 0xFFFFFFFF).data
        pixels = np.frombuffer(raw, np.uint8).reshape(size.height, size.width, 4)
        return pixels[:, PANEL:, 2::-1].astype(int)

    def shows(self, colour, least=20):
        return until(lambda: where(self.canvas(), colour).sum() >= least, f"{colour:06x}")

    def key(self, *keys):
        self.xdo("key", "--delay", 60, *keys)

    def move(self, x, y):
        self.xdo("mousemove", x, y, "sleep", 0.1)

    def click(self, x, y, button=1):
        self.drag((x, y), (x, y), button)

    def drag(self, start, end, button=1):
        """ImGui looks at the mouse once a frame, so each part lasts for a few."""
        self.move(*start)
        self.xdo("mousedown", button, "sleep", 0.25)
        self.move(*end)
        self.xdo("sleep", 0.15, "mouseup", button, "sleep", 0.05)

    def type_into(self, place, text):
        self.click(*place)
        self.xdo("type", "--delay", 25, "--", text)
        self.xdo("sleep", 0.2, "keydown", "Return", "sleep", 0.25, "keyup", "Return")

    def export(self, path):
        self.key("ctrl+s")
        until(Path(path).exists, path)
        return np.load(path)

    def copy(self, keys):
        def clipboard():
            command = ["xclip", "-o", "-selection", "clipboard"]
            return subprocess.run(command, capture_output=True, text=True, check=False).stdout

        before = clipboard()
        self.key(keys)
        return until(lambda: (text := clipboard()) != before and text, "the clipboard")

    def send(self, kind, *data):
        atom = self.display.intern_atom(kind)
        words = (32, [*data, 0, 0, 0, 0][:5])
        self.window.send_event(
            event.ClientMessage(window=self.window, client_type=atom, data=words)
        )
        self.display.flush()

    def drop(self, path):
        """As a file manager does it, by the XDND protocol."""
        atom = self.display.intern_atom
        source = self.display.screen().root.create_window(0, 0, 1, 1, 0, X.CopyFromParent)
        source.set_selection_owner(atom("XdndSelection"), X.CurrentTime)
        self.send("XdndEnter", source.id, 5 << 24, atom("text/uri-list"))
        self.send("XdndPosition", source.id, 0, 500 << 16 | 300, 0, atom("XdndActionCopy"))
        self.send("XdndDrop", source.id, 0, X.CurrentTime)

        def next_request():
            has_one = self.display.pending_events() > 0
            return has_one and (one := self.display.next_event()).type == X.SelectionRequest and one

        asked = until(next_request, "the viewer to ask for the file")
        uri = f"{Path(path).resolve().as_uri()}\r\n".encode()
        asked.requestor.change_property(asked.property, asked.target, 8, uri)
        names = ("time", "requestor", "selection", "target", "property")
        asked.requestor.send_event(event.SelectionNotify(**{n: getattr(asked, n) for n in names}))
        self.display.flush()

    def close(self):
        """As a window manager does it. Returns what the viewer printed."""
        self.send("WM_PROTOCOLS", self.display.intern_atom("WM_DELETE_WINDOW"))
        printed, _ = self.process.communicate(timeout=60)
        assert self.process.returncode == 0
        return printed
