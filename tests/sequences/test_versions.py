"""No code is stranded: not by new words, a change to what is asked, or a migration."""

import json
from dataclasses import replace

import pytest

from playground.scene import Scene, read_scene
from playground.scene.migrations import DEFAULTS_OF_VERSION_2, EVERY_TAB
from playground.sequences.goals import Converges
from playground.sequences.reading import read_sequence, unpacked
from playground.sequences.step import Step, Task
from playground.sequences.versions import Version
from scripts.servers import ROOT
from tests.sequences.examples import BLOBS, HOMEWORK, QUESTION, SQUARES, code_of, marks_of
from tests.sequences.test_codes import PERFECT

SHARED = replace(HOMEWORK, shared=(Version(HOMEWORK.stamp, HOMEWORK.steps),))
OLD = json.loads((ROOT / "tests/fixtures/homework-v2.json").read_bytes())


def with_step(number, sequence=SHARED, **changes):
    steps = list(sequence.steps)
    steps[number - 1] = replace(steps[number - 1], **changes)
    return replace(sequence, steps=tuple(steps))


@pytest.fixture(scope="module")
def code():
    return code_of("Ada", PERFECT, SHARED)


@pytest.mark.parametrize(
    "edited",
    [
        with_step(3, text="Part them!"),
        with_step(2, question=replace(QUESTION, text="Can it?", choices=("Oh yes", "No", "Maybe"))),
        with_step(3, scene=BLOBS.but(show="data,formula", big="data", hide="regions")),
        with_step(1, scene=Scene().but(data="moons")),
        replace(SHARED, title="Week 2", steps=(Step("", BLOBS), *SHARED.steps)),
    ],
    ids=["caption", "question", "layout", "a step that asks nothing", "a new step and a title"],
)
def test_new_words_and_layout_make_no_new_version(code, edited):
    assert edited.is_shared and unpacked(edited.handout.packed).stamp == SHARED.stamp
    assert marks_of(code, edited)[0]["marks"] == [1] * 5


@pytest.mark.parametrize(
    ("edited", "marks"),
    [
        (with_step(5, task=Task(Converges(1))), [1, 1, 1, None, 1, 1]),
        (with_step(5, scene=SQUARES.but(show="data,steps")), [1, 1, 1, None, 1, 1]),
        (with_step(3, scene=BLOBS.but(data="moons")), [1, None, 1, 1, 1, 1]),
        (with_step(2, question=replace(QUESTION, choices=("No", "Yes", "?"), key=0)), [None] + [1] * 5),
        (replace(SHARED, steps=SHARED.steps[::-1]), [1] * 5),
        (replace(SHARED, steps=SHARED.steps[2:]), [1] * 5),
    ],
    ids=["bound", "controls", "data", "choices", "order", "removed"],
)
def test_a_code_is_marked_against_the_version_that_it_answers(code, edited, marks):
    assert not edited.is_shared
    assert marks_of(code, edited)[0]["marks"] == marks


def test_a_corrected_key_also_counts_for_earlier_versions(code):
    edited = with_step(2, with_step(5, task=Task(Converges(1))), question=replace(QUESTION, key=0))
    assert marks_of(code, edited)[0]["marks"] == [0, 1, 1, None, 1, 1]


def test_homework_of_version_2_outlasts_a_new_default_and_a_mended_caption(monkeypatch):
    monkeypatch.setitem(DEFAULTS_OF_VERSION_2, ("home", EVERY_TAB), {"seed": 1})
    old = read_sequence(json.dumps(OLD["file"]).encode())
    assert old.steps[0].scene.chosen["seed"] == 1
    assert marks_of(OLD["code"], with_step(1, old, text="Mended."))[0]["marks"] == [1] * 5


def test_a_row_of_the_table_gives_older_scenes_their_default(monkeypatch):
    monkeypatch.setitem(DEFAULTS_OF_VERSION_2, ("regression", EVERY_TAB), {"tab": "degree"})
    row = {"n": 12, "seed": lambda scene: len(scene.points) + 1}
    monkeypatch.setitem(DEFAULTS_OF_VERSION_2, ("regression", "degree"), row)

    def read(version, page="regression", **settings):
        return [read_scene(page, settings, None, version)[0].chosen.get(n) for n in ("n", "seed")]

    assert read(1) == read(2) == read(2, "lessons", on="regression") == [12, 13]
    assert read(2, n=30) == [30, 31]
    assert read(3) == read(2, "lessons", lesson="line") == [None, None]
