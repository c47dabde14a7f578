"""What a button can have the browser do, besides changing settings.

To add a command, add a class here and run `python -m scripts.view_types`. tsc then reports the line
that is missing from the table in web/ui/commands.js.
"""

from dataclasses import dataclass
from typing import ClassVar


@dataclass(frozen=True)
class Command:
    """Something that a button does. The browser knows it by its class's name."""

    kind: ClassVar[str]

    def __init_subclass__(cls) -> None:
        cls.kind = cls.__name__


class OpenFile(Command):
    """Show the dialog that opens a table, a scene or a sequence."""


class Share(Command):
    """Copy a link to what is on show, and show the Share sheet."""


class ShowQrCode(Command):
    """Show a link to what is on show as a large QR code, for a class to scan."""


@dataclass(frozen=True)
class ShowFigure(Command):
    """Show the Figure sheet, for this `panel` or else for all that are on screen."""

    panel: str = ""


class ShowCode(Command):
    """Show Python code that repeats the fit."""


class SaveScene(Command):
    """Download the scene file."""


class SavePoints(Command):
    """Download the points as CSV."""


class SaveHistory(Command):
    """Download the steps of training as CSV."""


class SaveLivePage(Command):
    """Download the scene, or all the steps that it is among, as a page that works with no server."""


class AddPin(Command):
    """Keep the run on show, to compare later ones with."""


@dataclass(frozen=True)
class RestorePin(Command):
    """Go back to the scene of a pin."""

    index: int


@dataclass(frozen=True)
class RemovePin(Command):
    """Forget a pin."""

    index: int


@dataclass(frozen=True)
class GoToStep(Command):
    """Show a step of the sequence on show, counted from 1, or with 0 its cover.

    Homework opens as the student left it, unless it is to start `afresh`.
    """

    number: int
    afresh: bool = False


@dataclass(frozen=True)
class OpenPage(Command):
    """Go to another `file` of the static site, and there to the step of this `number`."""

    file: str
    number: int = 1


@dataclass(frozen=True)
class NoteSolutionSeen(Command):
    """Remember that the person was shown the solution of the `goal` of this name."""

    goal: str


@dataclass(frozen=True)
class SetNotation(Command):
    """Use the notation of this `name` for the rest of the visit."""

    name: str


class ShowHandInCode(Command):
    """Show the code that holds a student's answers."""


class ResumeHomework(Command):
    """Ask a student for his code, and take up the work that it holds."""


class EditSequence(Command):
    """Show the sheet My sequence."""


@dataclass(frozen=True)
class PreviewStep(Command):
    """Show a step of My sequence, counted from 1, as its author sees it."""

    number: int


class KeepSolution(Command):
    """Make the scene on show the solution of its step in My sequence."""


class CopySteps(Command):
    """Add the steps of the sequence on show to My sequence."""


class ShowMarks(Command):
    """Show the sheet that marks a class's codes."""
