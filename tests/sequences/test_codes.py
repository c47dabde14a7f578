"""Codes, and the marks that are worked out from them."""

import json
import random
import textwrap
from dataclasses import replace

import pytest

from core import separability
from playground.scene import Scene
from playground.sequences.codes import Damaged, HandIn, codes_in
from playground.sequences.goals import LowCost
from playground.sequences.reading import read_sequence
from playground.sequences.sequence import StepSequence
from playground.sequences.step import Step, Task
from playground.server.commands import reply
from scripts.servers import ROOT
from tests.sequences.examples import HOMEWORK, code_of, file_of, marks_of

HAND_IN = HandIn(
    "0123456789",
    "Zoë O'Neil, 李",
    [1, None, -0.25, [1.5, 2], 'Zoë’s "why"', {"start": [0.1, -2.5, 1e-9]}],
)
CODE = HAND_IN.code


def by_hand(scene):
    return scene.but(start=separability(scene.points.data).theta.tolist())


def spoiled(scene):
    old = scene.points.to_json()
    middle = scene.points.x[scene.points.t == 0].mean(axis=0).tolist()
    x = [[*column, value] for column, value in zip(old["x"], middle, strict=True)]
    return scene.with_points(
        scene.points.from_json(old | {"x": x, "t": [*old["t"], 1], "gaps": [*old["gaps"], 0]})
    )


PERFECT = {
    2: lambda s: s.but(choice=1),
    3: by_hand,
    4: by_hand,
    5: lambda s: s.but(rate=0.3),
    6: spoiled,
}


def read(text):
    return [code for _, code in codes_in(text)]


@pytest.mark.parametrize(
    "wrapped",
    [
        f"Dear teacher,\n\nmy code is “{CODE}”. Thanks for the HELP1!",
        "\r\n".join(textwrap.wrap(CODE, 2, break_on_hyphens=False)),
        "> " + "\n> ".join(textwrap.wrap(CODE, 30)),
        '<p dir="ltr">' + "<br />".join(textwrap.wrap(CODE, 20)) + "&nbsp;</p>",
        '7,"Ng, A","' + "\\n".join(textwrap.wrap(CODE, 25)) + '",2026-01-01',
        CODE.replace("-", "–")[:20] + "\u00ad\u200b" + CODE[20:40] + "-\n" + CODE[40:],
        f"name\t{CODE}".encode("utf-16").decode("latin-1"),
        CODE.lower(),
        "<BR>".join(textwrap.wrap(CODE, 20)),
        "<o:p></o:p>".join(textwrap.wrap(CODE, 20)),
        f"Paste your code. It starts with LP1- and it ends with -END.,Your LP1- code\n{CODE}",
    ],
    ids=[
        "letter",
        "wrapped",
        "quoted",
        "html",
        "csv",
        "typeset",
        "utf-16",
        "lower",
        "BR",
        "word",
        "heading",
    ],
)
def test_a_code_survives(wrapped):
    assert read(wrapped) == [HAND_IN]


def test_a_damaged_code_is_named_and_takes_no_other_with_it():
    text = f"{CODE[:70]}\n{CODE}\n\n{CODE[9:]}\n{CODE[:80]}{CODE[81:]} {CODE}\nLP1-"
    named = Damaged(HAND_IN.name)
    assert list(codes_in(text)) == [
        (1, named),
        (2, HAND_IN),
        (4, Damaged()),
        (5, named),
        (5, HAND_IN),
    ]


def test_fuzzed_text_gives_the_code_or_a_damaged_one_and_never_another():
    seeded, outcomes = random.Random(18), set()
    pieces = ["LP1-", "-END", "-", "\n", "<b>", "<", "\0", "\ud800", "é", " ", "=", *"AZ27az019"]
    for _ in range(3000):
        text = CODE
        for _ in range(seeded.randint(1, 4)):
            at = seeded.randrange(len(text) + 1)
            text = text[:at] + seeded.choice(["", *pieces]) + text[at + seeded.choice([0, 0, 1, 9]) :]
        *others, last = read(f"{text}\n{CODE}")
        assert last == HAND_IN and all(each == HAND_IN or isinstance(each, Damaged) for each in others)
        outcomes |= set(map(type, others))
    assert outcomes == {HandIn, Damaged}


@pytest.mark.parametrize("answers", [[float("nan")], [[0] * 200_000], {"solved": True}])
def test_a_well_formed_code_with_impossible_answers_is_damaged(answers):
    assert read(replace(HAND_IN, answers=answers).code) == [Damaged(HAND_IN.name)]


def test_a_class_is_marked_and_each_bad_code_is_named():
    good, idle = code_of("Ada", PERFECT), code_of("Bo", {})
    wrong = code_of(
        "Cy",
        {
            2: lambda s: s.but(choice=0),
            3: lambda s: s.but(start=(0, -1, -1)),
            5: lambda s: s.but(rate=9),
        },
    )
    edited = StepSequence(
        (replace(HOMEWORK.steps[0], text="New"), *HOMEWORK.steps[1:]), True, identity="other"
    )
    rows = marks_of(
        "\n".join(
            [good, idle, wrong, good, good[:-9], code_of("Di", PERFECT, edited), code_of("BO", PERFECT)]
        )
    )
    assert [row.get("marks") for row in rows] == [[0] * 5, [1] * 5, [1] * 5, None]
    assert [(row["name"], row["line"]) for row in rows] == [("Cy", 3), ("Ada", 4), ("BO", 7), ("Di", 6)]
    assert [row["note"] for row in rows[:3]] == [
        "",
        "Handed in 3 codes, and the last that can be marked counts. Left out: line 1, line 5.",
        "Handed in 2 codes, and the last counts. Left out: line 2.",
    ]
    assert "other homework" in rows[3]["note"] and "damaged" in marks_of(good[:-9])[0]["note"]
    assert [each["note"] for each in rows[0]["results"]][:3] == [
        "Chose A.",
        "20 points are wrong.",
        "No answer.",
    ]
    assert len(code_of("Ada Lovelace", {2: PERFECT[2], 3: by_hand})) < 170


def test_correcting_a_key_or_a_solution_keeps_the_codes_good():
    question = replace(HOMEWORK.steps[1], question=replace(HOMEWORK.steps[1].question, key=0))
    corrected = StepSequence((HOMEWORK.steps[0], question, *HOMEWORK.steps[2:]), True)
    assert marks_of(code_of("Ada", PERFECT), corrected)[0]["marks"] == [0, 1, 1, 1, 1]


def test_copied_weights_are_judged_on_the_copiers_own_points():
    (original,) = read(code_of("Ada", PERFECT))
    rows = marks_of(" ".join(replace(original, name=f"s{i}").code for i in range(12)))
    assert all(row["marks"][1] for row in rows) and not all(row["marks"][2] for row in rows)


@pytest.mark.parametrize(
    ("column", "forged"),
    [
        (0, True),
        (0, [1]),
        (1, {"solved": True}),
        (1, {"start": [0, 1, 1], "noise": 0}),
        (1, {"step": None, "steps": None}),
        (1, {"start": "many"}),
        (1, "solved"),
        (3, {"optimizer": "newton", "rate": None}),
        (3, {"rate": 0.3, "n": 20_000}),
        (4, {"points": [[-1, -1], [-1, -2], [1, 1], [0, 0]]}),
        (4, {"points": [[1], 2]}),
        (4, {"data": "xor"}),
    ],
)
def test_a_forged_answer_gets_no_mark(column, forged):
    (honest,) = read(code_of("Ada", PERFECT))
    answers = [forged if i == column else each for i, each in enumerate(honest.answers)]
    (row,) = marks_of(replace(honest, answers=answers).code)
    assert row["marks"] == [int(i != column) for i in range(5)]


@pytest.mark.parametrize(
    ("text", "words"),
    [("name,answer", "no code"), (CODE * 2001, "over 2,000"), ("a" * 4_000_001, "4 MB")],
    ids=["none", "many", "long"],
)
def test_text_that_cannot_be_marked_gets_a_sentence(text, words):
    assert (
        words
        in reply(Scene(), {"ask": "read codes", "sequence": file_of(HOMEWORK), "text": text})["problem"]
    )


def test_a_task_that_opens_solved_gets_the_mark_that_the_student_saw():
    easy = StepSequence((Step("", Scene(), task=Task(LowCost(5))),), True)
    assert marks_of(code_of("Ada", {1: lambda scene: scene}, easy), easy)[0]["marks"] == [1]


def test_a_code_of_version_2_is_still_marked():
    """Never regenerate the fixture: it stands for homework that is under way during an upgrade."""
    kept = json.loads((ROOT / "tests/fixtures/homework-v2.json").read_bytes())
    (row,) = marks_of(kept["code"], read_sequence(json.dumps(kept["file"]).encode()))
    assert (row["name"], row["marks"]) == ("Ada", [1] * 5)
