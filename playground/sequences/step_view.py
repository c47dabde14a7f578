"""A step on screen, and the cover of homework. web/lessons.css gives them their look."""

from dataclasses import dataclass, replace

from playground.charts.live_run import NEW_RUN, faded
from playground.formulas.formula import lift
from playground.scene import counted
from playground.scene.settings import STEP
from playground.scene.viewing import SHOW
from playground.sequences.answers import LETTERS, has_strayed, solved_elsewhere, solves
from playground.sequences.bars import MY_SEQUENCE, bar
from playground.sequences.exercise import Exercise, exercise_in
from playground.sequences.exercise_view import (
    NUMBERS,
    exercise_view,
    reading_of,
    request_of,
    worked_answer,
)
from playground.sequences.limits import kept_by_lesson, limited
from playground.sequences.openings import is_personal
from playground.sequences.playing import Playing
from playground.sequences.settings import (
    CHOICE,
    FRAME,
    LESSON,
    ON,
    STUDENT,
    TRIAL,
    TYPED_ANSWER,
    unframed,
)
from playground.sequences.step import Question, Task, prose
from playground.stage import commands
from playground.stage.controls import Button, Control, text_box
from playground.stage.layout import (
    Block,
    Blocks,
    Panel,
    Row,
    TaskStatus,
    View,
    card,
    every_block,
    row,
    text,
)
from playground.stage.text import ByProgress, Steady, Tagged, Toned, Words, either, say
from playground.tabs.filtering import Rule, filtered_view, named, shown_names

MOST_CONTROLS_IN_WORDS = 3
"""So many picked controls stand beside a person's own question. More stand over the pictures."""
_KEEP = Button(
    "Keep as the solution",
    name="keep",
    help="Save this scene with your sequence, as proof that the task can be solved.",
    command=commands.KeepSolution(),
)
_RESUME = Button(
    "Continue from my code",
    name="resume",
    help="Paste the code that Hand in gave you on another device, to bring your work here.",
    command=commands.ResumeHomework(),
)
ANSWER_KEPT = Toned("muted", "Your answer is kept.")
_SOLUTION = Button(
    "Show a solution",
    name="solution",
    help="See one way to do it. A task counts as solved by you only if you solve it yourself.",
)


@dataclass(frozen=True)
class _Asked:
    """A question or a task on screen. The step's controls stand between `request` and `verdict`."""

    request: Blocks = ()
    verdict: Block | None = None
    status: TaskStatus | None = None


def step_view(now: Playing, page: View, failed: bool) -> View:
    """A step's words, with what it shows of its `page`. If that has `failed`, no task is judged."""
    step, scene = now.step, now.scene
    is_refused = bool(named(page.panels, ["refusal"]))
    exercise = exercise_in(now.opening, step.numeric) if step.numeric else ""
    if isinstance(exercise, Exercise):
        page = exercise_view(now.opening, exercise, now.shows_answer)
    elif now.lesson:
        page = kept_by_lesson(page, step, is_refused)
    elif not failed:
        page = limited(page, step, unframed(scene))
    page = filtered_view(page, _staying_in_step(now))
    page = replace(page, tabs=None, tour=(), first=[NUMBERS, *shown_names(scene), *page.first])
    if not (now.lesson or step.asks):
        caption = _paragraph(now, step.text, "own-caption", "lesson")
        return replace(page, controls=[bar(now), caption, *page.controls])

    asked = _Asked()
    if question := step.question:
        asked = _choice(now, question) if question.choices else _typed(now, question, exercise)
    if step.task and not failed:
        asked = _task(now, step.task, is_refused)
    words, note = _paragraph(now, step.text, "lesson-text"), None
    if now.lesson:
        said, changed = step.words(None if is_refused else scene.resolved)
        words, note = text(said, testid="lesson-text"), text(changed, testid="lesson-changed")
    beside, above = _placed(now, page.controls)
    children = [
        _paragraph(now, now.last_prompt, "lesson-asked"),
        words,
        _paragraph(now, step.prompt, "lesson-question"),
        *asked.request,
        *beside,
        asked.verdict,
        note,
    ]
    return replace(
        page,
        controls=[bar(now), *above],
        panels=[card("lesson", step.title, children, width=15), *page.panels],
        first=["lesson", *page.first],
        on_phone=3 if step.paired or step.numeric else 2,  # the words count as one
        goal=asked.status,
    )


def _paragraph(now: Playing, template: str, testid: str, name: str = "") -> Block | None:
    return text(now.written(template), name, testid) if template else None


def _staying_in_step(now: Playing) -> Rule:
    """A page's buttons lead to scenes of this step. Axes start afresh, except to answer a prompt."""
    frame = {field.name: now.scene.chosen[field.name] for field in FRAME if now.scene.has(field)}
    topic = now.scene[LESSON], now.number - bool(now.last_prompt)

    def rule(block: Block, around: list[Block]) -> Block:
        if isinstance(block, Panel):
            return replace(block, subject=f"{topic} {block.subject}")
        if isinstance(block, Button) and block.scene and block.scene.page == now.scene[ON]:
            return replace(block, scene=block.scene.on("lessons").but(**frame))
        return block

    return rule


def _placed(now: Playing, controls: Blocks) -> tuple[Blocks, Blocks]:
    """The controls that stand among the words, and those that stand over the pictures."""
    if now.lesson:
        return controls, []
    picked = named(controls, shown_names(now.scene))
    if not 0 < sum(isinstance(each, Control) for each in every_block(picked)) <= MOST_CONTROLS_IN_WORDS:
        return [], controls
    return picked, controls if "controls" in shown_names(now.scene) else []


def _choice(now: Playing, question: Question) -> _Asked:
    chosen, is_over = now.scene[CHOICE], now.shows_answer
    ticked = question.key if is_over else None
    choices = [
        Button(
            [
                Toned("strong", f"{LETTERS[i]}. "),
                now.written(choice),
                Tagged("tick", " ✓") if i == ticked else "",
            ],
            {CHOICE: i},
            name=f"choice-{i}",
            help=f"Choose answer {LETTERS[i]}.",
            primary=i == chosen,
            enabled=not is_over,
        )
        for i, choice in enumerate(question.choices)
    ]
    so_far = f"You chose {LETTERS[chosen]}." if 0 <= chosen < len(choices) else "Choose an answer."
    outcome: Words = now.written(question.reveal) if is_over else Toned("muted", so_far)
    if ticked is not None:
        right = Toned("good", Toned("strong", "Right. ")) if chosen == ticked else ""
        outcome = [right, f"The answer is {LETTERS[ticked]}. ", outcome]
    asked = [_paragraph(now, question.text, "lesson-question"), Row("choices", children=choices)]
    return _Asked(asked, text(outcome, testid="lesson-verdict"))


def _typed(now: Playing, question: Question, exercise: Exercise | str) -> _Asked:
    """A question that takes a number, or else a sentence. `exercise` may say what the scene lacks."""
    typed, words = now.scene[TYPED_ANSWER].strip(), _paragraph(now, question.text, "lesson-question")
    if isinstance(exercise, str) and exercise:
        why = f"This question has no answer: it needs {exercise}."
        return _Asked([words], text(why, testid="lesson-verdict"))
    what: Block | None = None
    outcome: Words = ANSWER_KEPT if typed else Toned("muted", TYPED_ANSWER.help)
    answer: Words = ""
    if isinstance(exercise, Exercise):
        what = text(request_of(exercise), testid="lesson-task")
        outcome = _reading(exercise, typed, now.shows_answer) if typed else outcome
        answer = [worked_answer(exercise), " "]
    if now.shows_answer:
        outcome = [[outcome, " "] if typed else "", answer, now.written(question.reveal)]
    box = replace(text_box(now.scene, TYPED_ANSWER), wraps=not what)
    asked = [words, what] if now.shows_answer and what else [words, what, box]
    return _Asked(asked, text(outcome, testid="lesson-verdict"))


def _reading(exercise: Exercise, typed: str, is_judged: bool) -> Words:
    """How a typed answer is understood, and once it `is_judged` whether it is right."""
    try:
        return reading_of(exercise, exercise.read(typed), is_judged)
    except ValueError as error:
        return Toned("bad", str(error))


def _task(now: Playing, task: Task, is_refused: bool) -> _Asked:
    goal, start, scene = task.goal, now.opening, unframed(now.scene)
    if lacks := goal.lacks(start.resolved):
        return _Asked(
            [], text(f"This task cannot be judged: it needs {lacks}.", testid="lesson-verdict")
        )
    state: Words = ""
    if now.lesson:  # it leaves every setting free, and a link can bring other points
        name, met = task.name, not is_refused and goal.met(start.resolved, scene.resolved)
        if scene.points != start.points and not goal.adds_points:
            state = " The points have changed, so start over."
    else:
        name, met = f"{now.sequence.stamp}-{now.number}", solves(now.step, start, scene)
        state = " You have changed more than the task allows. Undo, or start over."
        if not has_strayed(now.step, start, scene):
            state = [" ", goal.progress(start.resolved, scene.resolved)]
            if end := solved_elsewhere(now.step, start, scene):
                where = "start" if end.has(STEP) else "end"
                away = f" The goal is met at the {where} of this run."
                state = either(goal.met(start.resolved, scene.resolved), away, state)
    status = TaskStatus(name, lift(met))
    praise = Toned("good", Toned("strong", "Solved. "))
    solved = ByProgress(name, praise, Toned("strong", "This is a solution. "), praise)
    verdict: Words = either(
        status.met,
        Toned("muted", ["Not solved yet.", state]),
        [solved, prose(task.moral) if task.moral else state],
    )
    if not now.lesson:  # while the browser trains by itself, the verdict waits for Python
        verdict = faded(verdict, NEW_RUN)
    children: list[Block] = [text(Steady(verdict), testid="lesson-verdict")]
    if now.is_author:
        children.append(replace(_KEEP, enabled=status.met))
    if task.solution:
        solution = now.framed(task.solution.but(show=start[SHOW]))
        children.append(replace(_SOLUTION, scene=solution, command=commands.NoteSolutionSeen(name)))
    request = text([prose("**Your turn.** "), task.request(start)], testid="lesson-task")
    return _Asked([request], Row("judgement", children=children), status)


def cover(now: Playing) -> View:
    """Where a student gives his name."""
    steps = now.sequence.steps
    what, asking = f"It has {counted(len(steps), 'step')}", len(now.sequence.asking)
    what += "." if asking == len(steps) else f", and you answer {asking} of them."
    own = "points and its own work" if any(map(is_personal, steps)) else "work"
    how = (
        "Your work is kept in this browser. At the end, press **Hand in** to get a code. Paste that "
        "code where your teacher asks for it."
    )
    begin = Button(
        "Start", name="onward", command=commands.GoToStep(1), help="Go to the first step.", primary=True
    )
    children = [
        text(f"{what} Check how you spell your name: each spelling has its own {own}."),
        row(replace(text_box(now.scene, STUDENT), on_enter=begin.command), begin),
        text(say(how)),
        row(_RESUME),
        MY_SEQUENCE if now.scene[TRIAL] else None,
    ]
    return View([], [card("cover", now.sequence.title or "Homework", children)])
