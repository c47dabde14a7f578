"""Things that a person does, and that happen to her, for the tests of history."""

from contextlib import contextmanager
from itertools import cycle

import numpy as np
from playwright.sync_api import expect

from core import Dataset, Recipe, train
from scripts.servers import serve
from tests.browser.test_open import Dialog

STORAGE_OFF = """for (const name of ["localStorage", "sessionStorage"]) {
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
}"""
FILL_STORAGE = """for (const area of [localStorage, sessionStorage]) {
  for (let size = 1 << 22; size; ) {
    try { area.setItem(`junk${area.length}`, "x".repeat(size)); } catch { size >>= 1; }
  }
}"""


def notices(visitor):
    return visitor.page.get_by_test_id("notices")


def wait_until_away(visitor):
    expect(notices(visitor)).to_contain_text("out of reach", timeout=30_000)


def wait_until_back(visitor):
    expect(notices(visitor)).not_to_contain_text("out of reach", timeout=90_000)


@contextmanager
def new_server(network):
    """End a cut as a restart does: a new process answers at the old address, until the block ends."""
    with serve() as server:
        network.port = server.port
        network.mend()
        yield
        network.cut()


def tap(visitor, *spots):
    """Click in data space, and do not wait for the server."""
    for spot in spots:
        visitor.page.mouse.click(*visitor.pixel("data", spot))


def undo(visitor, keys="Control+z"):
    visitor.page.keyboard.press(keys)
    return visitor.settle()


def reload(visitor):
    visitor.page.reload()
    return visitor.settle()


def table(rows, targets="ab", shift=0.0):
    kinds = cycle(targets or [i / 3 for i in range(rows)])
    lines = (f"{i * 37 % 1009 / 7 + shift},{i * i % 997 / 11},{next(kinds)}" for i in range(rows))
    return "\n".join(["height,mass,kind", *lines])


def load(visitor, rows, targets="ab", shift=0.0):
    """Upload a table with these classes, or with values if there are none."""
    dialog = Dialog(visitor).upload("own.csv", table(rows, targets, shift).encode())
    return dialog.says(f"Use {rows:,} points").press(f"Use {rows:,} points")


def open_scene(visitor, content):
    return Dialog(visitor).upload("scene.json", content).press("Open this scene")


def shows(visitor, x):
    return np.array_equal(visitor.probe("x"), x)


def fitted(visitor):
    """Least squares on the points that the browser holds."""
    data = Dataset.of_classes(visitor.probe("x").reshape(-1, 2), visitor.probe("t"))
    return train(data, Recipe("squared")).final.theta
