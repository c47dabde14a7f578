"""A number and a sentence, from the editor to the marks."""

import io

import pandas as pd

import playground
from tests.browser.test_homework import at, box, hand_in, tick
from tests.browser.test_lessons import add, arrived, key, open_sheet
from tests.sequences.test_submissions import page, zipped


def test_a_number_and_a_sentence_go_from_the_editor_to_the_gradebook(visit, tmp_path):
    lecturer = visit("/?n=6&start=0.5,1,-2&step=0")
    for caption in ("By hand.", "In words."):
        add(lecturer, caption)
    open_sheet(lecturer)
    tick(lecturer, "It is homework").press("Set up step 2").choose("It asks", "A sentence")
    box(lecturer, "Question").fill("Why?")
    lecturer.press("Set up step 1").choose("It asks", "A number").type("Example", 3)
    tick(lecturer.type("Tolerance", "0,05"), "Give each name its own points")
    arrived(lecturer, "task-checks", "trial names")
    with lecturer.page.expect_download() as saved:
        lecturer.press("Share it")
    saved.value.save_as(tmp_path / "homework.json")

    ada = visit(box(lecturer, "Link").input_value())
    box(ada, "Your name or student number").fill("Ada")
    assert "example 3. Give it to within 0.05." in at(ada.press("Start"), "1 of 2").text("lesson-task")
    score = 0.5 + ada.probe("x").reshape(-1, 2)[2] @ (1, -2)
    assert "not a number" in ada.type("Your answer", "about 1").text("lesson-verdict")
    box(ada, "Your answer").fill(f"{score:.2f}".replace(".", ","))
    sentence = box(at(key(ada, "PageDown"), "2 of 2"), "Your answer")
    sentence.fill("It is far.\n" * 25)
    sentence.press("Enter")
    assert ada.settle().text("lesson-verdict") == "Your answer is kept."
    assert sentence.input_value() == "It is far. " * 25
    assert sentence.evaluate("(box) => box.scrollHeight <= box.clientHeight")
    sentence.fill("=It is far from the line.")
    handed_in = zipped({"ngada_101_text.html": page(hand_in(ada))})
    (tmp_path / "all.zip").write_bytes(handed_in)
    (tmp_path / "late.csv").write_text("Email,Code\nbo@x.example,none\n")

    files = [tmp_path / "all.zip", tmp_path / "late.csv"]
    lecturer.press("Back to my sequence").press("Mark the codes")
    lecturer.stage.locator("input[type=file]").set_input_files(files)
    with arrived(lecturer, "marks", "1 of 1").page.expect_download() as saved:
        lecturer.button("Save the marks as CSV").click()
    content = saved.value.path().read_text(encoding="utf-8-sig")
    marks = playground.mark(tmp_path / "homework.json", *files).astype("string").fillna("")
    disarmed = pd.read_csv(io.StringIO(content), dtype=str, keep_default_na=False)
    assert disarmed["step 2 answer"][0] == "'=It is far from the line."
    assert disarmed.replace("^'", "", regex=True).to_dict() == marks.to_dict()
