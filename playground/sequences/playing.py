"""A step as a scene of /lessons, and its link. The scene names its lesson, or holds its sequence."""

from dataclasses import dataclass, replace

from playground.scene import Scene
from playground.scene.link import LONGEST_QUERY, write_link
from playground.scene.notation import NOTATION
from playground.scene.viewing import BIG, MODE, SHOW
from playground.sequences.openings import opening, plain_name
from playground.sequences.reading import unpacked
from playground.sequences.sequence import COURSE, Lesson, StepSequence
from playground.sequences.settings import (
    ANSWERED,
    AUTHOR,
    CAPTION,
    CLASS,
    FRAME,
    HELD,
    LESSON,
    ON,
    SEQ,
    SLIDE,
    SLIDES,
    STUDENT,
    TRIAL,
    unframed,
)
from playground.sequences.step import Step, prose
from playground.stage.text import AsWritten, Words

LONGEST_SEQ = LONGEST_QUERY - 100
"""The longest packed sequence that leaves room in a link for the step and the view."""
_THROUGHOUT = (SEQ, HELD, AUTHOR, TRIAL, STUDENT)
"""The settings that stay from step to step."""
_UNLINKED = dict.fromkeys(field.name for field in FRAME if not field.linked)


def link_to(sequence: StepSequence) -> Scene | None:
    """The scene of the link to a sequence's handout, if that fits in one."""
    packed = sequence.handout.packed
    return Scene("lessons").but(seq=packed) if len(packed) <= LONGEST_SEQ else None


def as_its_author(sequence: StepSequence, number: int) -> Scene:
    """A step for its author, with her keys and her solutions."""
    return Playing(sequence, Scene("lessons").but(held=sequence.packed, author=True)).at(number)


def as_a_student(sequence: StepSequence) -> Scene:
    """How a sequence opens for those who are given it."""
    shown = sequence if sequence.is_private else sequence.handout  # a handout could go into the address
    link = None if sequence.is_private else link_to(sequence)
    given = Playing(shown, link or Scene("lessons").but(held=shown.packed))
    return given.scene if given.is_at_cover else given.at(1)


def in_course(lesson: Lesson, number: int) -> Scene:
    """A lesson's step as it opens. Past its ends come the lessons beside it, and then the contents."""
    places = [(each, i + 1) for each in COURSE.values() for i in range(len(each.steps))]
    index = [each.name for each, _ in places].index(lesson.name) + number - 1
    if not 0 <= index < len(places):
        return Scene("lessons")
    lesson, number = places[index]
    return Playing(lesson, Scene("lessons").but(lesson=lesson.name)).at(number)


def sequence_in(scene: Scene) -> StepSequence | str | None:
    """The sequence that a scene holds, or what is wrong with it; or the lesson whose step it names."""
    if scene.page != "lessons":
        return None
    if packed := scene[HELD] or scene[SEQ]:
        return unpacked(packed)
    lesson = COURSE.get(scene[LESSON])
    return lesson if lesson and scene[SLIDE] <= len(lesson.steps) else None


def playing(scene: Scene) -> "Playing | None":
    """For a scene of a lesson, or of a sequence that can be read."""
    sequence = sequence_in(scene)
    return Playing(sequence, scene) if isinstance(sequence, StepSequence) else None


def lone_step(scene: Scene) -> "Playing":
    """For a link that holds one step. It stands in for the others, which may be in My sequence."""
    step = Step("", unframed(scene), text=scene[CAPTION])
    return Playing(StepSequence([step] * max(scene[SLIDE], scene[SLIDES])), scene)


def expanded(scene: Scene) -> Scene:
    """The step that a short link stands for, under the link's other settings. Other scenes stay."""
    if scene.has(ON) or not (now := playing(scene)) or now.is_at_cover:
        return scene
    whole = now.at(now.number).but(**scene.but(slide=None).chosen)
    return whole if scene.drawn is None else whole.with_points(scene.drawn)


def abridged(scene: Scene) -> Scene:
    """The inverse of `expanded` for an untouched step. A sequence also drops what no link may hold."""
    now = playing(scene.but(notation=None))
    return now.address.but(notation=scene[NOTATION]) if now else scene


@dataclass(frozen=True)
class Playing:
    """A sequence, and a `scene` of /lessons that says who is at which of its steps."""

    sequence: StepSequence
    scene: Scene

    @property
    def number(self) -> int:
        """The number of the step on show, from 1."""
        return min(self.scene[SLIDE], len(self.sequence.steps))

    @property
    def step(self) -> Step:
        """The step on show. Homework shows no key and no solution, whatever its link holds."""
        return (self.sequence.handout if self.is_homework else self.sequence).steps[self.number - 1]

    @property
    def notated(self) -> StepSequence:
        """The sequence in the notation on show."""
        return replace(self.sequence, notation=self.scene[NOTATION])

    def written(self, text: str) -> Words:
        """A text of the sequence, typeset. A lesson's follows the notation, and a person's does not."""
        return prose(text) if self.lesson else AsWritten(prose(text))

    @property
    def last_prompt(self) -> str:
        """What the step before left to think about, and this one answers."""
        return self.sequence.steps[self.number - 2].prompt if self.number > 1 else ""

    @property
    def lesson(self) -> Lesson | None:
        """The sequence, if it is one of the course's."""
        return self.sequence if isinstance(self.sequence, Lesson) else None

    @property
    def is_lone(self) -> bool:
        """Whether the scene holds only this step of its sequence."""
        return not (self.lesson or self.scene.has(SEQ) or self.scene.has(HELD))

    @property
    def is_author(self) -> bool:
        """Whether it is the sequence of this browser's own editor."""
        return self.scene[AUTHOR] and self.scene.has(HELD)

    @property
    def is_homework(self) -> bool:
        """Whether the answers are to be handed in."""
        return self.sequence.homework and not self.is_author

    @property
    def student(self) -> str:
        """The name that was typed for homework."""
        return " ".join(self.scene[STUDENT].split()) if self.is_homework else ""

    @property
    def is_at_cover(self) -> bool:
        """Whether homework has still to begin."""
        return self.is_homework and not (plain_name(self.student) and self.scene.has(SLIDE))

    @property
    def shows_answer(self) -> bool:
        """Whether a question's key is on show."""
        return self.scene[ANSWERED] and not self.is_homework

    @property
    def opening(self) -> Scene:
        """The step as it opens for this person, as a scene of its own page."""
        return self.step.scene if self.lesson else opening(self.step, self.student)

    @property
    def frame(self) -> Scene:
        """All that stays from step to step. For homework that is its cover."""
        fields = [LESSON] if self.lesson else _THROUGHOUT
        return Scene("lessons").but(**{each.name: self.scene.chosen.get(each.name) for each in fields})

    @property
    def _viewing(self) -> dict[str, object]:
        """The settings that say how the step is viewed, and are no part of it."""
        fields = [MODE, BIG, SHOW] if self.lesson else [MODE]
        return {each.name: self.scene.chosen.get(each.name) for each in fields}

    @property
    def is_untouched(self) -> bool:
        """Whether the scene is the step as it opens, however it is viewed."""
        return self.scene == self.at(self.number).but(**self._viewing)

    def at(self, number: int) -> Scene:
        """A step as it opens."""
        there = Playing(self.sequence, self.frame.but(slide=number))
        return there.framed(there.opening)

    def framed(self, shown: Scene) -> Scene:
        """A scene of the step's page, as a scene of this step."""
        frame = dict.fromkeys(each.name for each in FRAME) | self.frame.chosen
        return shown.on("lessons").but(**frame | {ON.name: shown.page, SLIDE.name: self.number})

    @property
    def address(self) -> Scene:
        """The scene for the address bar. That of homework is its link: no name, answer or key."""
        scene, viewing = self.scene, self._viewing
        if self.lesson:
            return self.frame.but(slide=self.number, **viewing) if self.is_untouched else scene
        if self.sequence.homework:  # only Share gives its author a link, and so keeps the version
            is_handed_out = not (self.is_author or scene[TRIAL])
            return Scene("lessons").but(seq=scene[SEQ] if is_handed_out else None, **viewing)
        link: Scene | None = self.frame
        if not scene.has(SEQ):
            link = None if self.sequence.is_private else link_to(self.sequence)
        if link is None and scene.has(CLASS):  # it could hold a solution
            return Scene("lessons").but(**viewing)
        if link is None:
            alone = {SLIDES.name: len(self.sequence.steps), CAPTION.name: self.step.text}
            return scene.but(**_UNLINKED, **alone)
        link = link.but(**_UNLINKED, **viewing)
        whole = scene.but(**_UNLINKED, seq=link[SEQ])
        is_too_long = len(write_link(whole.with_points(None)).query) > LONGEST_QUERY
        is_short = self.is_untouched or is_too_long or scene.has(CLASS)
        return link.but(slide=self.number) if is_short else whole
