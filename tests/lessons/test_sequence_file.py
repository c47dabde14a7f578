"""Opening a sequence file, and showing its captions."""

import json
import re

import pytest

from playground.scene import Scene
from playground.sequences.reading import is_sequence, read_sequence
from playground.site import compose
from playground.stage.wire import to_json
from scripts.servers import ROOT
from tests.playground.scene_files import write_file

FILE = (ROOT / "tests/fixtures/sequence-v1.json").read_bytes()


def altered(*path, to):
    whole = part = json.loads(FILE)
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = to
    return json.dumps(whole).encode()


def caption(words):
    return compose(Scene("lessons").but(on="home", caption=words)).controls[1].words


def test_a_file_of_version_1_opens():
    (first, walk), (_, drawn), (last, line) = (
        (each.text, each.scene) for each in read_sequence(FILE).steps
    )
    assert first.startswith("The perceptron on **AND**") and last == ""
    assert walk == Scene("geometry").but(tab="perceptron", step=0)
    assert line == Scene("regression").but(both_paths=True)
    assert drawn.points.x.tolist() == [[0, 0], [0, 1], [2, 0], [2, 1]]


def test_the_example_in_the_manual_opens():
    manual = (ROOT / "docs/formats.md").read_text(encoding="utf-8")
    asked, task = read_sequence(re.findall(r"```json\n(.*?)```", manual, re.DOTALL)[1].encode()).steps
    assert (len(asked.scene.points), asked.question.key, task.task.personal) == (4, 1, True)


def test_a_sequence_is_told_from_other_files_even_when_cut_short():
    assert is_sequence(FILE[:80]) and not is_sequence(write_file(Scene())) and not is_sequence(b"x,t")


DAMAGED = {
    "cut short": FILE[:-40],
    "at most 4 MB": FILE + b" " * 4_000_000,
    "“format”": altered("format", to="slides"),
    "“version” is 99, from a newer release": altered("version", to=99),
    "“version”, one,": altered("version", to="one"),
    "“steps” must be a list": altered("steps", to={}),
    "1 to 200 steps": altered("steps", to=json.loads(FILE)["steps"] * 67),
    "Step 2 of the sequence is not": altered("steps", 1, to=3),
    "Step 1 .* “caption” .* 500": altered("steps", 0, "caption", to="a" * 501),
    "Step 3 .* “scene”": altered("steps", 2, "scene", to=None),
    "Step 3 .* “page”": altered("steps", 2, "scene", "page", to="lessons"),
    "Step 1 .* version 7": altered("steps", 0, "scene", "version", to=7),
    "Step 2 .* “loss” must be": altered("steps", 1, "scene", "settings", "loss", to="best"),
    "Step 2 .* x has 4 numbers, but t has 1": altered("steps", 1, "scene", "points", "t", to=[0]),
}


@pytest.mark.parametrize("message", DAMAGED)
def test_a_bad_file_is_refused_with_the_part_at_fault(message):
    with pytest.raises(ValueError, match=message):
        read_sequence(DAMAGED[message])


def test_a_caption_is_only_text_and_maths():
    written = json.dumps(to_json(caption(r"<b>a</b> {} $\href{b}{z^2}$ $\frac{$")))
    assert "<b>a</b> " in written and '"{}"' in written and "msup" in written and "href" not in written
    assert r"$\\frac{$" in written


@pytest.mark.parametrize("words", [r"$\def\a{xx}\a$", r"$\newcommand{\a}{xx}\a$"])
def test_a_caption_that_defines_macros_is_shown_as_typed(words):
    assert "".join(caption(words)) == words
