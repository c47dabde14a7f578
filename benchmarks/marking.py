"""How long a class's codes take to mark, from the click to the table."""

import json
from time import perf_counter

import numpy as np

from benchmarks.rows import Rows
from playground.scene import Scene
from playground.sequences.codes import HandIn
from playground.sequences.goals import Converges, RightByHand
from playground.sequences.sequence import StepSequence
from playground.sequences.step import Question, Step, Task
from scripts.harness import Visitor, chromium
from scripts.servers import serve

CODES, TARGET_SECONDS = 300, 10
HOMEWORK = StepSequence(
    (
        Step("", Scene(), question=Question("Separable?", ("Yes", "No"), 0)),
        Step("", Scene().but(seed=2), task=Task(RightByHand(0))),
        Step("", Scene(), task=Task(RightByHand(0), personal=True)),
        Step("", Scene().but(loss="squared"), task=Task(Converges(200))),
    ),
    homework=True,
)


def _codes() -> str:
    """No two students have the same weights or the same rate, so no cache helps."""
    random = np.random.RandomState(0)

    def answers() -> list[object]:
        by_hand = [{"start": random.normal((0, 1, 1), 0.3).tolist()} for _ in range(2)]
        return [random.randint(2), *by_hand, {"rate": random.uniform(0.1, 0.6)}]

    return "\n".join(HandIn(HOMEWORK.stamp, f"student {i}", answers()).code for i in range(CODES))


def class_codes() -> Rows:
    """One question, two tasks by hand of which one has personal data, and one task that is trained."""
    stored = {
        "linear-playground:sequence": json.dumps(HOMEWORK.to_json()["steps"]),
        "linear-playground:sequence-homework": "true",
        "linear-playground:sequence-about": "{}",
    }
    with serve() as app, chromium() as browser:
        visitor = Visitor(browser, app.url).open("/")
        visitor.page.evaluate("(items) => Object.assign(localStorage, items)", stored)
        visitor.open("/lessons").press("My sequence").press("Mark the codes")
        visitor.stage.get_by_label("Codes", exact=True).fill(_codes())
        began = perf_counter()
        visitor.button("Mark these").click()
        visitor.stage.get_by_text(f"{CODES} students are marked.").wait_for()
        seconds = perf_counter() - began
    yield (
        f"Marking {CODES} codes",
        f"{seconds:.1f} s",
        f"< {TARGET_SECONDS} s",
        seconds < TARGET_SECONDS,
    )
