"""The bar over a step. web/lessons.css puts its lesser buttons in the menu where room is short."""

from dataclasses import replace

from playground.scene import Scene, brief
from playground.scene.viewing import MODE
from playground.sequences.playing import Playing, in_course
from playground.sequences.sequence import COURSE, Lesson
from playground.sequences.settings import ANSWERED, LESSON, TRIAL, unframed
from playground.stage import commands
from playground.stage.controls import Button, menu
from playground.stage.layout import Block, Blocks, Row, card, text
from playground.stage.text import Tagged


def _button(label: str, name: str, help: str, command: commands.Command | None = None) -> Button:
    return Button(label, name=name, help=help, command=command)


MY_SEQUENCE = _button("My sequence", "contents", "See all your steps.", commands.EditSequence())
_PREVIOUS = Button("Previous", name="earlier", help="Go back one step.", key="PageUp")
_NEXT = Button("Next", name="onward", help="Go on to the next step.", key="PageDown", primary=True)
_AFRESH = _button("Start over", "afresh", "Take back your changes to this step.")
_ALL_LESSONS = Button(
    "All lessons", name="contents", help="Go to the list of lessons.", scene=Scene("lessons")
)
_COPY = _button(
    "Take a copy",
    "copy",
    "Add these steps to your own sequence, where you can change them.",
    commands.CopySteps(),
)
_HAND_IN = _button(
    "Hand in",
    "handin",
    "Get the code that holds your answers. You can go on working, and get a new one.",
    commands.ShowHandInCode(),
)


def bar(now: Playing) -> Block:
    """The way through a sequence, and the ways out of it."""
    if now.is_lone and now.scene.has(LESSON):
        return _outdated_bar(COURSE[now.scene[LESSON]])
    number, last = now.number, len(now.sequence.steps)
    earlier, afresh = _aimed(_PREVIOUS, now, number - 1), _aimed(_AFRESH, now, number)
    onward = _reveal(now) or _aimed(_onward(now), now, number + 1)
    place: Blocks = [text(Tagged("own-place", f"{number} of {last}"), testid="own-title")]
    steps, editor = None, MY_SEQUENCE if now.is_author or now.is_lone or now.scene[TRIAL] else None
    if lesson := now.lesson:
        steps, afresh = _step_buttons(now), replace(afresh, enabled=not now.is_untouched)
        title = text(lesson.numbered_title, testid="lesson-title")
        place = [steps, text(f"{number} of {last}", testid="lesson-place"), title]
    lesser: list[Block | None] = [afresh]
    if now.is_homework:
        name = _button(
            f"Name: {brief(now.student)}", "student", "Change the name.", commands.GoToStep(0)
        )
        lesser += [name, _HAND_IN if number < last else None, editor]
        onward = onward if number < last else replace(_HAND_IN, name="onward", primary=True)
    elif now.scene[MODE] != "embed":
        about = "Open this scene on its own page, with all its pictures and controls."
        whole = unframed(now.scene).but(show=None)
        lesser += [Button("Open in the full page", name="full", help=about, scene=whole)]
        lesser += [_ALL_LESSONS if lesson else editor or _COPY]
    more = menu("more", "More", [steps, *lesser], "Start this step over, or go somewhere else.")
    return card(
        "lessonbar", "", [earlier, onward, *place, Row("lesser", children=lesser), more], grow=0
    )


def class_bar(now: Playing) -> Block:
    """The way back from the class's answers."""
    marks = _button("Back to the marks", "marks", "The marks show every name.", commands.ShowMarks())
    place = text(Tagged("own-place", f"Step {now.number}"), testid="own-title")
    return card("lessonbar", "", [_reveal(now), place, marks], grow=0)


def _outdated_bar(lesson: Lesson) -> Block:
    why = f"This link is from an earlier version of the lesson “{lesson.title}”. Here is its scene."
    way_on = Button(
        "Open the lesson", scene=in_course(lesson, 1), help="Start it as it is now.", primary=True
    )
    return card("lessonbar", "", [text(why, testid="lesson-title"), way_on], grow=0)


def _aimed(button: Button, now: Playing, number: int) -> Button:
    """The button, made to open a step. An author gets each step afresh from her editor."""
    if now.lesson:
        return replace(button, scene=in_course(now.lesson, number))
    command: commands.Command = commands.GoToStep(number, afresh=number == now.number)
    if now.is_author or now.is_lone:
        command = commands.PreviewStep(number)
    return replace(button, command=command, enabled=1 <= number <= len(now.sequence.steps))


def _onward(now: Playing) -> Button:
    """The button Next, under a name that says where it leads."""
    if now.lesson and now.number == len(now.lesson.steps):
        is_last = now.lesson.name == list(COURSE)[-1]
        finish = replace(_NEXT, label="Finish", help=_ALL_LESSONS.help)
        return finish if is_last else replace(_NEXT, label="Next lesson")
    answer = replace(_NEXT, label="Show answer", help="The next step answers it.")
    return answer if now.step.prompt else _NEXT


def _reveal(now: Playing) -> Button | None:
    question = now.step.question
    has_answer = question and (question.key is not None or question.reveal or question.numeric)
    if not has_answer or now.shows_answer or now.is_homework:
        return None
    return replace(_NEXT, label="Show answer", changes={ANSWERED: True}, help="See the right answer.")


def _step_buttons(now: Playing) -> Block:
    buttons = [
        Button(
            str(i),
            name="slide",
            help=f"Go to step {i}: {step.title}",
            scene=now.at(i),
            primary=i == now.number,
        )
        for i, step in enumerate(now.sequence.steps, 1)
    ]
    return Row("steps", children=buttons)
