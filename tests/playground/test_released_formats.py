"""Links and scene files as version 1 wrote them. Never regenerate these fixtures: migrate instead.

A tab with no single run has no "weights" here, but the numbers that it "shows".
"""

import hashlib
import json
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from playground.experiments.contest import COMPARED
from playground.scene.link import read_file, read_link, write_link
from playground.scene.settings import TEST
from playground.scene.split import held_out
from playground.sequences.playing import expanded
from playground.site import compose
from scripts.servers import ROOT
from tests.playground.evaluating import probes

FOLDER = ROOT / "tests" / "fixtures" / "v1"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def opened(source):
    if source.endswith(".json"):
        return read_file((FOLDER / source).read_bytes())
    page, query = source[1:].split("?")
    scene, problems = read_link(page or "home", dict(parse_qsl(query)))
    assert problems == []
    return scene


def outcome(scene):
    """A checksum of the points, their names and their split; and the weights at the playhead."""
    points, experiment = scene.points, compose(scene).experiment
    numbers = np.column_stack([points.x, points.t, held_out(points.ids, scene.resolved[TEST])])
    checksum = hashlib.sha256(json.dumps([numbers.tolist(), points.axes, points.classes]).encode())
    step = scene.chosen.get("step", np.inf)
    weights = experiment.run.thetas[experiment.run.steps <= step][-1].tolist() if experiment else []
    return checksum.hexdigest()[:16], weights


@pytest.mark.sweep
@pytest.mark.parametrize("source", EXPECTED, ids=lambda source: source[:50])
def test_it_opens_to_the_same_points_and_weights(source):
    checksum, weights = outcome(opened(source))
    assert checksum == EXPECTED[source]["points"]
    assert weights == approx(EXPECTED[source].get("weights", []), rel=1e-6, abs=1e-7)
    for name, numbers in EXPECTED[source].get("shows", {}).items():
        assert probes(opened(source), [name])[name] == approx(numbers, rel=1e-6, abs=1e-7), name


TABS = json.loads((FOLDER / "tabs.json").read_text(encoding="utf-8"))
BY_LOSS = ("losses", "slopes", "costs")
"""These list a number for each loss. Version 1 had no exponential loss."""
STOPPED_BY_ROUNDING = [-0.1, 0.1, 0.05]
"""Version 1 ended the perceptron on AND here at rate 0.05, with (1, 0) wrong. By hand it goes on."""


@pytest.mark.sweep
@pytest.mark.parametrize("link", TABS, ids=lambda link: link[:70])
def test_a_link_to_any_tab_shows_the_same_points_test_set_and_numbers(link):
    scene, recorded = expanded(opened(link)), TABS[link]
    points = scene.points
    names = [np.column_stack([points.x, points.t]).tolist(), points.axes, points.classes]
    assert hashlib.sha256(json.dumps(names).encode()).hexdigest()[:16] == recorded["points"]
    shown = probes(scene, [*recorded["shows"], *["is_test"] * ("test" in recorded)])
    if "test" in recorded:
        assert np.flatnonzero(shown["is_test"]).tolist() == recorded["test"]
    for name, values in recorded["shows"].items():
        if name in BY_LOSS and scene.resolved.page == "losses" and len(shown[name]) == len(COMPARED):
            del shown[name][list(COMPARED).index("exponential")]
        if values == STOPPED_BY_ROUNDING:
            values = [-0.2, 0.15, 0.1]
        assert shown[name] == approx(
            [np.nan if v is None else v for v in values], 1e-6, 1e-7, nan_ok=True
        )


def test_a_migrated_link_is_written_as_the_newest_version_and_reads_back():
    for link in TABS:
        scene = opened(link)
        query = write_link(scene).query
        assert query.startswith("v=3") and opened(f"/{scene.page}?{query}") == scene
