"""Reading a sequence from a file or a link: whole, or not at all. A message names the part at fault."""

import re
from dataclasses import replace
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from playground.scene import Scene, brief
from playground.scene.kinds import one_of
from playground.scene.link import json_in, made_public, scene_from_json
from playground.scene.notation import DEFAULT, NOTATIONS
from playground.scene.packing import LARGEST_JSON, unpack
from playground.scene.pins import PINS
from playground.scene.scene import RULES, VERSION
from playground.scene.settings import SIZE
from playground.sequences.goals import GOALS, LessonCheck
from playground.sequences.quantities import QUANTITIES
from playground.sequences.sequence import (
    COURSE,
    FILE_FORMAT,
    LARGEST_FILE,
    LONGEST_CAPTION,
    LONGEST_CHOICE,
    LONGEST_TITLE,
    MOST_CHOICES,
    MOST_STEPS,
    TOLERANCES,
    StepSequence,
    digest_of,
)
from playground.sequences.step import Numeric, Question, Step, Task
from playground.sequences.versions import Version

CACHE_BYTES = 48_000_000


def is_sequence(content: bytes) -> bool:
    """Whether a file says that it is a sequence, even if the rest of it is damaged."""
    return f'"{FILE_FORMAT}"'.encode() in content


def read_sequence(content: bytes) -> StepSequence:
    """The sequence in a file."""
    largest = LARGEST_FILE if b'"shared"' in content else LARGEST_JSON
    return _sequence(json_in(content, "sequence file", largest))


def unpacked(text: str) -> StepSequence | str:
    """The sequence in a link, or else what is wrong with it."""
    return _unpacked(text)[0]


@cached(LRUCache(CACHE_BYTES, lambda entry: entry[1]), lock=Lock())
def _unpacked(text: str) -> tuple[StepSequence | str, int]:
    """The sequence or its fault, and the memory that it takes with its key and its handout."""
    size = 1000 + 3 * len(text)
    try:
        given = unpack(text)
    except ValueError as error:
        return f"The steps in this link {error}. Ask for the link again, and copy all of it.", size
    try:
        sequence = _sequence(given)
    except ValueError as error:
        return f"The steps in this link cannot be opened. {error}", size
    scenes = [scene for step in sequence.steps for scene in step.scenes]
    sets = [each for scene in scenes for each in (scene.drawn, *(pin.points for pin in scene[PINS]))]
    return sequence, size + 4000 * len(scenes) + 32 * sum(len(points or ()) for points in sets)


def _sequence(given: object) -> StepSequence:
    if not isinstance(given, dict) or given.get("format") != FILE_FORMAT:
        raise ValueError(f"This is not a sequence file: its “format” is not “{FILE_FORMAT}”.")
    version = given.get("version")
    if type(version) is not int or version < 1:
        raise ValueError(f"The sequence file's “version”, {brief(version)}, was never released.")
    if version > VERSION:
        raise ValueError(
            f"The sequence file's “version” is {brief(version)}, from a newer release than this one "
            f"(version {VERSION})."
        )
    steps = _steps(given.get("steps"), "the sequence")
    try:
        title = _text(given.get("title", ""), "title", LONGEST_TITLE)
        identity, shared = _text(given.get("id", ""), "id", LONGEST_TITLE), given.get("shared", [])
        if not isinstance(shared, list) or not all(isinstance(each, dict) for each in shared):
            raise ValueError("“shared” must be a list of versions.")
        if (notation := given.get("notation", DEFAULT.name)) not in list(NOTATIONS):
            raise ValueError(f"“notation” {one_of(NOTATIONS)}.")
    except ValueError as error:
        raise ValueError(f"The sequence file's {error}") from None
    versions = []
    for i, each in enumerate(shared, 1):
        then = _steps(each.get("steps"), f"shared version {i}")
        versions.append(Version(_stamp(each, then), then))
    # A handout is a shared version. Release 2 kept no record of sharing, so its steps count as one.
    if not versions and ("stamp" in given or (version < 3 and any(step.asks for step in steps))):
        versions = [Version(_stamp(given, steps), steps)]
    return StepSequence(
        steps, given.get("homework") is True, title, identity, tuple(versions), notation
    )


def _steps(given: object, whose: str) -> tuple[Step, ...]:
    if not isinstance(given, list) or not 1 <= len(given) <= MOST_STEPS:
        raise ValueError(f"In {whose}, “steps” must be a list of 1 to {MOST_STEPS} steps.")
    return tuple(_step(step, f"Step {i} of {whose}") for i, step in enumerate(given, 1))


def _stamp(version: dict[str, Any], steps: tuple[Step, ...]) -> str:
    """The stamp that a version's JSON gives. One that gives none was made by release 2."""
    if "stamp" not in version:
        return digest_of([*map(_as_release_2_digested, version["steps"], steps)])
    if not isinstance(version["stamp"], str) or not re.fullmatch("[0-9a-f]{10}", version["stamp"]):
        raise ValueError("A “stamp” in the sequence file is not ten hexadecimal digits.")
    return version["stamp"]


def _as_release_2_digested(given: dict[str, Any], step: Step) -> dict[str, Any]:
    """Codes that were handed in depend on this form, so it never changes."""
    scene = made_public(scene_from_json(given["scene"], up_to=2))
    whole: dict[str, Any] = {"caption": step.text, "scene": scene.to_json()}
    if step.locked:
        whole["locked"] = True
    if question := step.question:
        whole["question"] = {"text": question.text, "choices": list(question.choices)}
    if task := step.task:
        whole["task"] = {"goal": task.goal_name, "bound": float(task.goal.bound)}
        whole["task"] |= {"personal": True} if task.personal else {}
    return whole


def _step(given: object, name: str) -> Step:
    if not isinstance(given, dict):
        raise ValueError(f"{name} is not a JSON object.")
    question, task = given.get("question"), given.get("task")
    try:
        if question is not None and task is not None:
            raise ValueError("“question” and its “task” cannot both be set.")
        return Step(
            "",
            text=_text(given.get("caption", ""), "caption", LONGEST_CAPTION),
            scene=_scene(given.get("scene"), "scene"),
            locked=given.get("locked") is True,
            question=None if question is None else _question(question),
            task=None if task is None else _task(task, given["scene"]["version"]),
        )
    except ValueError as error:
        raise ValueError(f"{name} cannot be read: its {error}") from None


def _text(given: object, part: str, longest: int) -> str:
    if not isinstance(given, str) or len(given) > longest:
        raise ValueError(f"“{part}” must be text of at most {longest} characters.")
    return given.encode(errors="replace").decode()


def _scene(given: object, part: str) -> Scene:
    try:
        scene = scene_from_json(given)
    except ValueError as error:
        raise ValueError(f"“{part}” has a fault. {error}") from None
    with_plots = [page for page in RULES if page not in ("lessons", "topics")]
    if scene.page not in with_plots:
        raise ValueError(f"“page” {one_of(with_plots)}.")
    return scene.but(notation=None)  # a step is the same in every notation


def _numeric(given: dict[str, Any]) -> Numeric:
    tolerance, example = given.get("tolerance", Numeric.tolerance), given.get("example", 1)
    if str(given["quantity"]) not in QUANTITIES:
        raise ValueError(f"“quantity” {one_of(QUANTITIES)}.")
    if type(tolerance) not in (int, float) or not TOLERANCES[0] <= tolerance <= TOLERANCES[1]:
        raise ValueError("“tolerance” must be a number from {:g} to {:g}.".format(*TOLERANCES))
    if type(example) is not int or not 1 <= example <= SIZE.high:
        raise ValueError(f"“example” must be a whole number from 1 to {SIZE.high:,}.")
    return Numeric(given["quantity"], float(tolerance), example, given.get("personal") is True)


def _question(given: object) -> Question:
    parts = given if isinstance(given, dict) else {}
    text, reveal = (_text(parts.get(part, ""), part, LONGEST_CAPTION) for part in ("text", "reveal"))
    if "quantity" in parts or parts.get("sentence") is True:
        return Question(text, reveal=reveal, numeric=_numeric(parts) if "quantity" in parts else None)
    choices, key = parts.get("choices"), parts.get("key")
    if not (isinstance(choices, list) and 2 <= len(choices) <= MOST_CHOICES):
        raise ValueError(
            f"“question” must have a list of 2 to {MOST_CHOICES} “choices”, a “quantity” or “sentence”."
        )
    if key is not None and (type(key) is not int or not 0 <= key < len(choices)):
        raise ValueError(f"“key” must be a whole number from 0 to {len(choices) - 1}.")
    return Question(
        text, tuple(_text(each, "choices", LONGEST_CHOICE) for each in choices), key, reveal
    )


def _task(given: object, scene_version: int | str) -> Task:
    tasks = [task for lesson in COURSE.values() for task in lesson.tasks]
    checked = {task.goal_name: task for task in tasks if isinstance(task.goal, LessonCheck)}
    if not isinstance(given, dict) or str(given.get("goal")) not in (*GOALS, *checked):
        raise ValueError(f"“goal” {one_of(GOALS)}, or name a lesson's task.")
    solution = None if given.get("solution") is None else _scene(given["solution"], "solution")
    if given["goal"] in checked:
        return replace(checked[given["goal"]], solution=solution)
    kind, bound = GOALS[given["goal"]], given.get("bound", "")
    low, high = kind.limits
    is_number = isinstance(bound, int | float) and type(bound) is not bool
    if not (is_number and low <= bound <= high) or (kind.whole and bound % 1):
        number = "whole number" if kind.whole else "number"
        raise ValueError(f"“bound” must be a {number} from {low:g} to {high:g}.")
    personal = given.get("personal") is True
    seed_only = personal and given.get("seed_only", int(scene_version) < 3) is True
    return Task(kind(float(bound)), solution, personal=personal, seed_only=seed_only)
