"""A sequence in a link, its steps on screen, and what its editor is told."""

import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import numpy as np
import pytest

from core import Dataset
from playground.charts import layers
from playground.scene import Scene
from playground.scene.kinds import FIELDS
from playground.scene.link import read_link, write_link
from playground.scene.packing import pack, unpack
from playground.scene.points import Points
from playground.sequences.goals import GOALS, LowTestError, RightByHand, fit_of
from playground.sequences.outline import first_picture, outline
from playground.sequences.playing import abridged, as_a_student, as_its_author, expanded
from playground.sequences.reading import read_sequence
from playground.sequences.sequence import StepSequence
from playground.sequences.step import Step, Task
from playground.server.commands import reply
from playground.server.response import rendered
from playground.stage.controls import Control, DrawingTools
from playground.stage.layout import Panel, PlayBar
from scripts.servers import ROOT
from tests.playground.evaluating import every_tab
from tests.playground.reading import Screen
from tests.sequences.examples import BLOBS, HOMEWORK, file_of, student

LECTURE = replace(HOMEWORK, homework=False)


def sheet(slides, **more):
    return reply(
        Scene(), {"ask": "share", "sequence": file_of(slides), "root": "https://example.org/", **more}
    )


def opened(query):
    scene, problems = read_link("lessons", dict(parse_qsl(query)))
    assert problems == []
    return expanded(scene)


def loaded(count):
    x = np.random.RandomState(0).normal(size=(count, 2))
    points = Points.of(Dataset.of_classes(x, x[:, 0] > 0), own=True, private=True)
    return StepSequence((Step("", Scene().with_points(points), text="Mine"),))


def test_a_file_and_a_link_hold_the_whole_lecture():
    assert read_sequence(file_of(HOMEWORK).encode()) == HOMEWORK
    shared = sheet(LECTURE)
    scene = opened(urlsplit(shared["link"]).query)
    assert shared["qr"] and json.dumps(unpack(scene.chosen["seq"])) == file_of(LECTURE)
    assert Screen(scene).text("own-caption") == "Two groups."
    third = reply(scene, {"ask": "turn", "slide": 3})["scene"]
    assert third["settings"]["slide"] == 3 and third["settings"]["seq"] == scene.chosen["seq"]


def test_a_file_of_version_1_can_be_packed_into_a_link_by_hand():
    packed = pack(json.loads((ROOT / "tests/fixtures/sequence-v1.json").read_bytes()))
    assert opened(f"seq={packed}&slide=2").points.x.tolist() == [[0, 0], [0, 1], [2, 0], [2, 1]]


def test_homework_is_handed_out_with_no_key_and_no_solution():
    solved = as_its_author(HOMEWORK, 3).but(start=(0, 1, 1))
    assert abridged(solved) == abridged(as_a_student(HOMEWORK).but(trial=True)) == Scene("lessons")
    working = student("Zoë Ng").at(4).but(start=(1, 2, 3))
    for query in (urlsplit(sheet(HOMEWORK)["link"]).query, write_link(abridged(working)).query):
        settings = dict(parse_qsl(query))
        given = json.dumps(unpack(settings["seq"]))
        assert settings.keys() == {"v", "seq"} and '"homework": true' in given
        assert not any(
            secret in given for secret in ("key", "reveal", "hulls meet", "solution", "start")
        )
    asked = student("Ada").at(2).but(answered=True, author=True)
    assert Screen(asked).text("lesson-verdict") == "Choose an answer."


def test_loaded_data_is_shared_only_with_consent_and_a_long_sequence_as_a_file():
    assert sheet(loaded(10)).keys() == {"whole", "own", "homework", "warnings", "needsConsent"}
    assert len(opened(urlsplit(sheet(loaded(10), agreed=True)["link"]).query).points) == 10
    for scene in (as_its_author(loaded(10), 1), as_a_student(loaded(10))):
        assert "seq" not in abridged(scene).chosen
    assert "pts" not in write_link(abridged(as_its_author(loaded(10), 1))).query
    long = sheet(loaded(900), agreed=True)
    assert "link" not in long and "Hand out the file" in long["warnings"][0]
    assert len(as_a_student(read_sequence(long["file"].encode())).points) == 900


def test_no_link_holds_or_sets_what_must_stay_in_the_browser():
    assert write_link(as_its_author(HOMEWORK, 2)).query == "v=3&data=xor&tab=proof&on=geometry&slide=2"
    assert opened("author=1&names=1&class=[]&held=x") == Scene("lessons")


def test_the_address_brings_back_a_changed_step():
    changed = student("", LECTURE).at(4).but(start=(1, 2, 3))
    assert opened(write_link(abridged(changed)).query) == changed
    untouched = student("", LECTURE).at(4)
    assert abridged(untouched).chosen.keys() == {"seq", "slide"}
    assert opened(write_link(abridged(untouched)).query) == untouched


@pytest.mark.parametrize(
    ("packed", "words"),
    [(HOMEWORK.packed[:-30], "cut short"), (pack({"steps": []}), "“format”"), ("%%", "cut short")],
    ids=["cut", "other", "junk"],
)
def test_a_bad_link_says_what_is_wrong(packed, words):
    assert words in Screen(Scene("lessons").but(seq=packed)).text("refusal")


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ({"question": {"choices": ["a"]}}, "2 to 6 “choices”"),
        ({"question": {"choices": ["a", "b"], "key": 2}}, "“key”"),
        ({"question": {"choices": ["a", 7]}}, "“choices” must be text"),
        ({"task": {"goal": ["cost"]}}, "“goal” must be one of by_hand"),
        ({"task": {"goal": "by_hand", "bound": 0.5}}, "“bound” must be a whole number"),
        ({"task": {"goal": "cost", "bound": 1, "solution": {}}}, "“solution”"),
        ({"task": {}, "question": {}}, "cannot both"),
    ],
)
def test_a_bad_question_or_task_is_refused_with_its_step(part, words):
    whole = HOMEWORK.to_json()
    whole["steps"][0] |= part
    with pytest.raises(ValueError, match=f"Step 1 .*{words}"):
        read_sequence(json.dumps(whole).encode())


def test_a_question_is_answered_and_then_revealed():
    screen = Screen(as_its_author(LECTURE, 2))
    screen = screen.after(screen.block("choice-1"))
    assert screen.text("lesson-verdict") == "You chose B." and screen.text("onward") == "Show answer"
    screen = screen.after(screen.block("onward"))
    assert screen.text("lesson-verdict") == "Right. The answer is B. The hulls meet."
    assert screen.text("onward") == "Next"


@pytest.mark.sweep
@every_tab
def test_a_locked_step_offers_no_way_to_other_points(tab):
    screen = Screen(as_a_student(StepSequence((Step("", tab, locked=True),))))
    assert not any(
        isinstance(each, DrawingTools) or getattr(each, "draw", None) for each in screen.blocks
    )
    assert not {each.name for each in screen.blocks if isinstance(each, Control)} & {
        "data",
        "n",
        "seed",
        "noise",
        "test",
    }
    assert not any(getattr(each, "put", None) for each in screen.blocks)
    assert {each.name for each in screen.blocks if getattr(each, "scene", None)} == {"full"}


@pytest.mark.sweep
@every_tab
def test_a_locked_step_keeps_every_handle_and_every_control_of_the_model(tab):
    def offered(locked):
        blocks = Screen(as_a_student(StepSequence((Step("", tab, locked=locked),)))).blocks
        drags = [mark.drag for panel in blocks if isinstance(panel, Panel) for mark in panel.marks]
        controls = [each.name for each in blocks if isinstance(each, Control)]
        assert not (locked and "draw_test" in controls)
        controls = [name for name in controls if name != "draw_test"]
        handles = [list(drag) for drag in drags if drag and any(each.role != "data" for each in drag)]
        return handles, [n for n in controls if FIELDS[n].role != "data"]

    assert offered(True) == offered(False)


@pytest.mark.sweep
@every_tab
def test_every_goal_that_the_editor_offers_can_be_put_and_drawn(tab):
    scene = tab.but(test=0.3)
    described = outline(Step("", scene))
    assert any(each.get("shapes") for each in described["pictures"]) and first_picture(Step("", scene))
    offered = [goal for goal in described["goals"] if not goal["lacks"]]
    assert bool(offered) == bool(fit_of(scene.resolved))
    for goal in offered:
        slide = Step("", scene, task=Task(GOALS[goal["name"]](goal["usual"])))
        step = as_a_student(read_sequence(file_of(StepSequence((slide,))).encode()))
        assert b"could not be worked out" not in rendered(step)
        assert Screen(step).text("lesson-verdict").startswith(("Not solved yet.", "Solved."))


def test_a_task_by_hand_shows_no_run_no_best_fit_and_no_ready_weights():
    screen = Screen(as_a_student(StepSequence((Step("", Scene(), task=Task(RightByHand(0))),))))
    panels = [each for each in screen.blocks if isinstance(each, Panel)]
    assert not any(
        isinstance(each, PlayBar | Control) and each.name in ("play", "rate", "loss")
        for each in screen.blocks
    )
    assert not any(
        mark.layer in (layers.OPTIMUM, layers.PATH) for panel in panels for mark in panel.marks
    )
    assert not any(screen.offers(panel.caption.text) for panel in panels) and screen.status == ""
    assert "more than the task allows" in Screen(screen.scene.but(noise=0.1)).text("lesson-verdict")


def test_the_editor_says_whether_a_task_is_proved():
    def said(task, scene=BLOBS):
        return " ".join(words for _, words in outline(Step("", scene, task=task))["checks"])

    task = HOMEWORK.steps[2].task
    assert "can be solved" in said(task) and "Nobody" in said(replace(task, solution=None))
    assert "no longer" in said(task, BLOBS.but(data="circles"))
    assert "as it opens" in said(task, BLOBS.but(start=(0, 1, 1)))
    assert "Each name gets points" in said(replace(task, personal=True))
    assert "cannot be judged" in said(Task(LowTestError(10)))


def test_a_task_by_hand_opens_no_fold_for_the_training_that_it_leaves_out():
    steps = StepSequence([Step("", Scene().but(steps=0), task=Task(RightByHand(0)))])
    assert not Screen(as_a_student(steps)).block("training").changed
    assert Screen(Scene().but(steps=0)).block("training").changed == ["Steps"]
