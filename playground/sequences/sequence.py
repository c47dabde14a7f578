"""A sequence of steps, and its one JSON form. docs/formats.md describes that."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any

from core.once import once
from playground.scene import Scene
from playground.scene.link import FILE_FORMAT as SCENE_FORMAT
from playground.scene.link import made_public
from playground.scene.notation import DEFAULT, Notation
from playground.scene.packing import LARGEST_JSON, pack
from playground.scene.scene import VERSION
from playground.sequences.step import Step, Task
from playground.sequences.versions import Version, asking, still_asked, substance
from playground.tabs.privacy import holds_loaded_data

FILE_FORMAT = "linear-playground-sequence"
MOST_STEPS, LONGEST_CAPTION, MOST_CHOICES, LONGEST_CHOICE, LONGEST_TITLE = 200, 500, 6, 120, 80
LONGEST_ANSWER, TOLERANCES = 300, (1e-6, 1e6)
LARGEST_FILE = 3 * LARGEST_JSON
"""Bytes, with the versions that were shared. The steps alone may take `LARGEST_JSON`."""
LIMITS = {
    "mostSteps": MOST_STEPS,
    "longestCaption": LONGEST_CAPTION,
    "mostChoices": MOST_CHOICES,
    "longestChoice": LONGEST_CHOICE,
    "longestTitle": LONGEST_TITLE,
    "largestSteps": LARGEST_JSON,
    "largestFile": LARGEST_FILE,
}
"""The browser's editor keeps to these, so that a saved file always opens."""
NOT_ASKED = {"asked": False}
"""Stands for the answer to a step that a student's version of the homework did not have."""


def _handed_out(step: Step, homework: bool) -> Step:
    """A step for other people. Homework holds no key and no solution."""
    question, task = step.question, step.task
    if question and homework:
        question = replace(question, key=None, reveal="")
    if task and task.solution:
        task = replace(task, solution=None if homework else made_public(task.solution))
    return replace(step, scene=made_public(step.scene), question=question, task=task)


def _step_json(step: Step) -> dict[str, Any]:
    """What is not set is left out."""
    whole: dict[str, Any] = {"caption": step.text, "scene": _scene_json(step.scene)}
    if step.locked:
        whole["locked"] = True
    if question := step.question:
        whole["question"] = {"text": question.text}
        if question.choices:
            whole["question"]["choices"] = list(question.choices)
        else:
            whole["question"] |= asdict(question.numeric) if question.numeric else {"sentence": True}
        whole["question"] |= {"key": question.key} if question.key is not None else {}
        whole["question"] |= {"reveal": question.reveal} if question.reveal else {}
    if task := step.task:
        whole["task"] = {"goal": task.goal_name, "bound": float(task.goal.bound)}
        whole["task"] |= {"personal": True} if task.personal else {}
        whole["task"] |= {"seed_only": True} if task.seed_only else {}
        whole["task"] |= {"solution": _scene_json(task.solution)} if task.solution else {}
    return whole


def _scene_json(scene: Scene) -> dict[str, Any]:
    return {"format": SCENE_FORMAT, "version": VERSION} | scene.to_json()


def digest_of(value: object) -> str:
    """A stamp that follows from JSON."""
    return hashlib.blake2b(json.dumps(value, sort_keys=True).encode(), digest_size=5).hexdigest()


@dataclass(frozen=True)
class StepSequence:
    """A whole sequence: a lecture, or else `homework`, which asks for a name and is handed in."""

    steps: Sequence[Step]
    homework: bool = False
    title: str = ""
    identity: str = ""
    """The editor picks it at random. It tells apart two homeworks that differ only in their words."""
    shared: Sequence[Version] = ()
    """The versions that were handed out, the oldest first."""
    notation: str = DEFAULT.name
    """The name of the notation of its file or its live page. A link has that as a setting."""

    def to_json(self) -> dict[str, Any]:
        """The form of its author's file, and of her editor."""
        versions = [
            {"stamp": each.stamp, "steps": [*map(_step_json, each.steps)]} for each in self.shared
        ]
        notation = "" if self.notation == DEFAULT.name else self.notation
        return self._json({"id": self.identity, "shared": versions, "notation": notation})

    def to_play(self) -> dict[str, Any]:
        """The form of a link or a handout, which is of one version and names it by its stamp."""
        return self._json({"stamp": self.stamp} if self.homework or self.shared else {})

    def _json(self, more: dict[str, Any]) -> dict[str, Any]:
        parts = {"homework": self.homework, "title": self.title, **more}
        given = {name: part for name, part in parts.items() if part}
        steps = [_step_json(step) for step in self.steps]
        return {"format": FILE_FORMAT, "version": VERSION, **given, "steps": steps}

    @once
    def packed(self) -> str:
        """As it stands in a link."""
        return pack(self.to_play())

    @once
    def handout(self) -> "StepSequence":
        """What a class is given."""
        steps = tuple(_handed_out(step, self.homework) for step in self.steps)
        shared = (Version(self.stamp, steps),) if self.homework else ()
        return StepSequence(steps, self.homework, self.title, shared=shared)

    @once
    def stamp(self) -> str:
        """Names what is asked. It is that of the shared version which asks the same, or else new.

        A shared version's stamp is stored, so neither new words nor a migration can change it.
        """
        for version in reversed(self.shared):
            then = asking(version.steps)
            places = list(still_asked(then, self.asking).values())
            if len(then) == len(places) and places == list(self.asking):
                return version.stamp
        asked = [_step_json(substance(step)) for step in self.asking.values()]
        return digest_of([self.identity, len(self.shared), asked])

    @property
    def is_shared(self) -> bool:
        """Whether a version that asks the same has been handed out."""
        return any(version.stamp == self.stamp for version in self.shared)

    @property
    def columns(self) -> dict[int | str, Step]:
        """All that a code can answer: the steps that ask, then those that only an earlier version had.

        A step of today goes by its number, and an earlier one by a name such as "3 (version 1)".
        """
        return self._columns[0]

    def answers_by_column(self, stamp: str, answers: Sequence[Any]) -> list[Any] | None:
        """A code's answers in the order of `columns`. None if the code is for other homework."""
        columns, answered = self._columns
        if stamp not in answered or len(answers) != len(answered[stamp]):
            return None
        given = dict(zip(answered[stamp], answers, strict=True))
        given |= {name: None for name, answer in given.items() if answer == NOT_ASKED}
        return [given.get(name, NOT_ASKED) for name in columns]

    @once
    def _columns(self) -> tuple[dict[int | str, Step], dict[str, list[int | str]]]:
        """The `columns`, and by stamp the names of those that a code answers."""
        names: list[int | str] = [*self.asking]
        steps, answered = [*self.asking.values()], {self.stamp: [*names]}
        for count, version in reversed(list(enumerate(self.shared, 1))):
            if version.stamp in answered:
                continue
            then = asking(version.steps)
            places = still_asked(then, asking(steps))
            for number in sorted(then.keys() - places.keys()):
                names.append(f"{number} (version {count})")
                steps.append(then[number])
                places[number] = len(steps)
            answered[version.stamp] = [names[places[number] - 1] for number in then]
        return dict(zip(names, steps, strict=True)), answered

    @once
    def is_private(self) -> bool:
        """Whether it holds loaded data that its owner has not agreed to share."""
        return any(holds_loaded_data(scene) for step in self.steps for scene in step.scenes)

    @property
    def asking(self) -> dict[int, Step]:
        """The steps that take an answer, by their number from 1."""
        return asking(self.steps)


@dataclass(frozen=True, kw_only=True)
class Lesson(StepSequence):
    """A sequence that is written in Python, so that its words can be live. `name` stands in links."""

    name: str
    summary: str
    picture: str
    """The name of the topic whose picture it has in the contents."""

    @property
    def numbered_title(self) -> str:
        """The lesson's title, after its place in the course."""
        return f"{list(COURSE).index(self.name) + 1}. {self.title}"

    @property
    def tasks(self) -> list[Task]:
        """The tasks of its steps."""
        return [step.task for step in self.steps if step.task]

    def to_json(self, notation: Notation = DEFAULT) -> dict[str, Any]:
        """A copy that a person can edit. Its tasks keep their checks."""
        return StepSequence([step.copied(notation) for step in self.steps]).to_json()


COURSE: dict[str, Lesson] = {}
"""By name, the built-in lessons in teaching order. pages/lessons/course lists them."""
