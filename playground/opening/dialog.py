"""The dialog's widgets.

Streamlit renders labels, captions and alerts as Markdown. So text from a file appears only in
`st.text`, in drop-down lists and in grids, which do not.
"""

from collections.abc import Callable
from hashlib import blake2b

import streamlit as st

from playground.opening import choices, grid, scenes
from playground.opening.choices import Proposal
from playground.opening.widgets import refuse
from playground.scene import Scene, counted
from playground.scene.notation import NOTATION, NOTATIONS
from playground.sequences.playing import as_a_student
from playground.sequences.reading import is_sequence, read_sequence
from playground.sequences.sequence import StepSequence
from playground.site import PAGES
from playground.tables import TableError
from playground.tables.limits import TOO_LARGE

Offer = Callable[[Scene | StepSequence], None]

_ROWS_OF = {
    "": "These are the points on the page. ",
    "file": "These are the points from your file. ",
    "paste": "These are the rows that you pasted. ",
}
_HOW_TO_EDIT = "Type over a cell, paste a block, add rows at the end, or select rows and delete them."


def show(scene: Scene, offer: Offer, dismissed: Callable[[], None], rescued: str | None = None) -> None:
    """Open the dialog over a scene. Nothing changes unless `offer` is called with another.

    If the dialog went with a lost session and is opened again, `rescued` is the text that it held.
    """
    st.dialog("Open", width="large", on_dismiss=dismissed)(_body)(scene, offer, rescued)


def _body(scene: Scene, offer: Offer, rescued: str | None) -> None:
    if rescued is not None:
        st.warning(
            "The connection to the server was lost, so this dialog has started again. "
            + ("Your pasted text is kept. " if rescued else "")
            + "Files, choices and edits that you made in it need to be given again."
        )
    titles = ["Upload a file", "Paste a table", "Edit the points"]
    upload, paste, edit = st.tabs(titles, default=titles[1] if rescued else None)
    given: dict[str, Proposal | None] = {}

    def note(source: str) -> Callable[[], None]:
        return lambda: st.session_state.update(newest_source=source)

    with upload:
        label = "A table (CSV, TSV, text, xlsx, ARFF, LIBSVM or JSON), a scene or a sequence"
        file = st.container(key="first-file").file_uploader(label, on_change=note("file"))
        with st.container(key="turned-away"):  # web/host.css shows one of these two
            refuse(TOO_LARGE + " If it is smaller, the upload failed: try again, or paste its rows.")
        if file:
            with st.container(key="uploaded"):
                given["file"] = _source(file.getvalue(), file.name, scene, offer, key=file.file_id)
    with paste:
        example = "hours,sleep,passed\n2,6.5,no\n7,8,yes"
        label = "Rows from a spreadsheet or a text file"
        pasted = st.text_area(
            label, rescued or "", placeholder=example, height=100, on_change=note("paste")
        )
        if pasted.strip():
            content = pasted.encode("utf-8-sig", errors="replace")
            given["paste"] = _source(content, "", scene, offer, key=blake2b(content).hexdigest())
        else:
            st.button("Preview")  # leaving the box is what sends its text
    with edit:
        newest = st.session_state.get("newest_source")
        source = newest if newest in given else next(iter(given), "")
        st.caption(_ROWS_OF[source if given.get(source) else ""] + _HOW_TO_EDIT)
        proposal = given.get(source)
        edited = _editor(proposal.scene if proposal else scene, offer)
    # These buttons come last, so that they can take in the edits made in the grid.
    for name, each in given.items():
        if each:
            with each.place:
                _use(each, edited if name == source else each.scene, scene, offer, key=f"use-{name}")


def _use(
    proposal: Proposal, edited: Scene | TableError, current: Scene, offer: Offer, key: str
) -> None:
    """The button that opens a file's scene, as it is after any edits in the grid."""
    if isinstance(edited, TableError):
        refuse(f"Mend this under “Edit the points” first. {edited}")
        return
    if edited.points != proposal.scene.points:
        st.caption(
            "Your edits under “Edit the points” are included. Other choices here would undo them."
        )
    where = "" if edited.page == current.page else f" in {PAGES[edited.page].title}"
    label = f"Use {counted(len(edited.points), 'point')}{where}"
    if st.button("Open this scene" if proposal.is_saved else label, type="primary", key=key):
        offer(edited)


def _source(content: bytes, name: str, scene: Scene, offer: Offer, key: str) -> Proposal | None:
    """Show what a file holds. Return the scene that it would open, if any."""
    if is_sequence(content):
        _sequence(content, offer, key)
        return None
    try:
        saved = scenes.saved_scene(content)
    except ValueError as error:
        refuse(error)
        return None
    if saved is None:
        return choices.show(content, name, scene, key)
    st.text(
        f"A scene for the page {PAGES[saved.page].title}, with {counted(len(saved.points), 'point')}."
    )
    return Proposal(saved, st.container(), is_saved=True)


def _sequence(content: bytes, offer: Offer, key: str) -> None:
    try:
        slides = read_sequence(content)
    except ValueError as error:
        refuse(error)
        return
    st.text(
        f"{'Homework' if slides.homework else 'A sequence'} of {counted(len(slides.steps), 'step')}."
    )
    if st.button(
        "Start the homework" if slides.homework else "Play it", type="primary", key=f"{key}-play"
    ):
        offer(as_a_student(slides).but(notation=slides.notation))
    st.text("Or open it in the editor. It then replaces the sequence in this browser.")
    if st.button("Open this sequence", key=f"{key}-open"):
        offer(slides)


def _editor(scene: Scene, offer: Offer) -> Scene | TableError:
    """Show the points in a grid. Return the scene after the edits, or the fault in them."""
    points, config = scene.points, st.column_config
    columns = {
        key: config.TextColumn(name, alignment="right")
        for key, name in zip(grid.AXES, points.axes, strict=False)
    }
    target = NOTATIONS[scene[NOTATION]].spell(points.target_label)
    columns["t"] = (
        config.TextColumn(target, alignment="right")
        if points.classes is None
        else config.SelectboxColumn(target, options=grid.class_names(points))
    )
    if points.own_test.any():
        columns["test"] = config.CheckboxColumn("Test point", default=False)
    columns = {"row": config.NumberColumn("Row", width=50, disabled=True, pinned=True)} | columns
    rows = st.data_editor(
        grid.to_grid(points),
        width=640,
        height=350,
        hide_index=True,
        num_rows="dynamic",
        column_order=list(columns),
        column_config=columns,
        placeholder="",
    )
    try:
        edited = grid.from_grid(rows, points)
    except TableError as error:
        refuse(error)
        return error
    new = scene if edited == points else scene.but(pick=None).with_points(edited)
    if st.button(f"Keep {counted(len(edited), 'point')}", type="primary"):
        offer(new)
    return new
