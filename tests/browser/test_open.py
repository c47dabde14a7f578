"""The Open dialog, used as a person would."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect
from pytest import approx
from sklearn.datasets import load_digits

from playground.scene import Scene
from playground.scene.link import read_file
from tests.playground.scene_files import write_file
from tests.playground.test_published import FILES

_IS_AT_REST = """() => !!document.querySelector('[data-test-script-state="notRunning"]')"""
# The server's last message of a run ends with protobuf's field 6, "script_finished", and its value.
_WATCH_FOR_A_RUN = """() => {
  const { send } = WebSocket.prototype;
  window.hasRun = false;
  WebSocket.prototype.send = function (bytes) {
    WebSocket.prototype.send = send;
    this.addEventListener("message", ({ data }) => {
      window.hasRun ||= new Uint8Array(data).at(-2) === 6 << 3;
    });
    send.call(this, bytes);
  };
}"""


class Dialog:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page
        visitor.button("Open").click()
        self.box = self.page.get_by_test_id("stDialog").get_by_role("dialog")
        self.box.get_by_role("tab", name="Edit the points").wait_for()

    def upload(self, name, content):
        file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
        self.box.locator("input[type=file]").set_input_files(file)
        return self

    def paste(self, text):
        self.box.get_by_role("tab", name="Paste a table").click()
        self.box.get_by_role("textbox").first.fill(text)
        self.box.get_by_role("button", name="Preview").click()
        return self

    def says(self, text):
        expect(self.box).to_contain_text(text, timeout=60_000)
        return self.rest()

    def rest(self):
        """Wait for the end of a run that has begun."""
        self.page.wait_for_function(_IS_AT_REST)
        return self

    @contextmanager
    def answered(self):
        """The block changes a widget. Wait until Python has answered that."""
        self.page.evaluate(_WATCH_FOR_A_RUN)
        yield
        self.page.wait_for_function("window.hasRun")
        self.visitor.settle()
        self.rest()

    def type_in_the_grid(self, text):
        """Replace the first number of the first point."""
        self.box.get_by_role("tab", name="Edit the points").click()
        # The grid lays out its cells, and takes the focus, some frames after it is shown or clicked.
        cell = self.box.get_by_test_id("stDataFrame").filter(visible=True).locator("#glide-cell-2-0")
        cell.wait_for(state="attached")
        self.box.locator(".dvn-scroller:visible").click(position={"x": 120, "y": 52})
        expect(cell).to_be_focused(timeout=60_000)
        self.page.keyboard.press("Enter")
        self.page.locator(".gdg-input").fill(text)
        with self.answered():
            self.page.keyboard.press("Enter")
        return self

    def unfold(self, title):
        """A list that opens while its expander still unfolds is closed by the scrolling."""
        self.box.get_by_text(title, exact=True).click()
        self.visitor.settle().page.wait_for_function(
            "[...document.querySelectorAll('details')].every((each) => !each.getAnimations().length)"
        )
        return self

    def choose(self, label, option):
        # The name of the list of classes holds the word "target" too.
        self.box.get_by_role("combobox", name=label, exact=label == "Target").click()
        self.page.keyboard.type(option)
        with self.answered():
            self.page.get_by_role("option", name=option, exact=True).click()
            self.box.get_by_text("Open", exact=True).first.click()
        return self

    def clear(self, label):
        choices = self.box.get_by_test_id("stMultiSelect").filter(has_text=label)
        with self.answered():
            choices.get_by_role("button", name="Clear all").click()
        return self

    def features(self, *names):
        self.clear("Features")
        self.says("Choose one or two columns")
        for name in names:
            self.choose("Features", name)
        return self

    def press(self, name):
        before = self.page.url
        self.box.get_by_role("button", name=name).click()
        self.box.wait_for(state="detached")
        self.page.wait_for_function("(old) => location.href !== old && location.search", arg=before)
        return self.visitor.settle()


def held(visitor):
    """The scene as the browser has it."""
    return json.loads(visitor.page.evaluate("sessionStorage['linear-playground:draft']"))["scene"]


def test_a_pasted_table_is_one_private_undoable_edit(visit):
    visitor = visit("/?loss=hinge&start=1,2,3&rate=0.5&step=3")
    dialog = Dialog(visitor).paste(
        "id;age;pay;buys\n1;20;20000,5;no\n2;30;?;No\n3;45;40000;Yes\n4;50;9;no"
    )
    dialog.says("1 row left out: “pay” is missing (line 3).").says("badly scaled")
    dialog.press("Use 3 points")
    assert visitor.probe("x") == approx([20, 20000.5, 45, 40000, 50, 9])
    assert visitor.probe("t") == approx([0, 1, 0])
    assert held(visitor)["settings"] == {"loss": "hinge", "mode": "full"}
    expect(visitor.reveal(visitor.stage.get_by_role("checkbox", name="Standardise"))).to_be_checked()
    assert held(visitor)["points"]["axes"] == ["age", "pay"]
    assert "pts=" not in visitor.page.url and "kept=" in visitor.page.url
    visitor.page.keyboard.press("Control+z")
    assert len(visitor.settle().probe("t")) == 40
    visitor.page.keyboard.press("Control+y")
    visitor.settle().page.reload()
    assert visitor.settle().probe("t") == approx([0, 1, 0])


def test_a_published_file_opens_on_the_page_for_its_kind_of_data(visit, published):
    """tests/playground/test_published.py checks the rows and columns of every file."""
    visitor, pages = visit(), []
    for name in ("Default.xlsx", "penguins.csv", "ex1data1.txt"):
        rows, features, target, count = FILES[name]
        dialog = Dialog(visitor).upload(name, published(name).read_bytes())
        dialog.says(f"{rows:,} rows and").press(f"Use {count:,} points")
        points = held(visitor)["points"]
        assert (tuple(points["axes"]), points["target"]) == (features, target)
        assert visitor.text("readout-points").replace(",", "") == str(count)
        pages.append(held(visitor)["page"])
    assert pages == ["home", "multiclass", "regression"]


def test_chosen_columns_and_rows_give_the_published_fit(visit, published):
    visitor = visit()
    dialog = Dialog(visitor).upload("a.csv", published("anscombe.csv").read_bytes()).says("44 rows")
    dialog.choose("Target", "y").features("y").says("cannot be a feature too").features("x")
    dialog.choose("Only rows where", "dataset").says("33 rows left out")
    dialog.press("Use 11 points in Regression")
    assert visitor.probe("theta") == approx([3, 0.5], abs=0.02)


def test_refusals_leave_the_scene_and_a_scene_file_opens_its_page(visit):
    visitor = visit("/?data=xor")
    before, saved = held(visitor), Scene("losses").but(data="moons", n=30)
    dialog = Dialog(visitor).upload("a.csv", b"Dear all,\nhello.").says("No rows of numbers")
    dialog.upload("a.json", write_file(saved).replace(b'"losses"', b'"nowhere"')).says(
        "page called “nowhere”"
    )
    dialog.upload("b.csv", b'x,t\n"1,200",0\n"3,400",1').says("decimals or thousands")
    dialog.unfold("How the file is read").choose("Decimal mark", "Point: 1.5").says("Use 2 points")
    dialog.box.get_by_role("button", name="Close").click()
    dialog.box.wait_for(state="detached")
    assert held(visitor.settle()) == before
    visitor.choose("Model", "Perceptron")
    assert dialog.box.count() == 0
    Dialog(visitor).upload("a.json", write_file(saved)).says("30 points").press("Open this scene")
    assert "/losses" in visitor.page.url
    assert held(visitor)["points"]["x"] == saved.points.x.T.tolist()


def test_many_rows_are_sampled_and_many_classes_chosen(visit):
    rows = "\n".join(f"{k % 997 / 100},{k % 89 / 10},c{k % 12}" for k in range(30_000))
    dialog = Dialog(visit()).upload("many.csv", rows.encode())
    dialog.says("up to 10 of the 12").says("5,000 rows left out").says("sample of the 25,000 rows")
    points = held(dialog.press("Use 20,000 points"))["points"]
    assert (len(points["t"]), len(points["classes"])) == (20_000, 10)


def test_the_grid_edits_a_point(visit):
    visitor = visit("/?data=and")
    Dialog(visitor).type_in_the_grid("-0.75").press("Keep 4 points")
    assert visitor.probe("x") == approx([-0.75, *Scene().but(data="and").points.x.ravel()[1:]])


def test_the_grid_shows_the_rows_that_were_pasted(visit):
    visitor = visit("/?data=and")
    dialog = Dialog(visitor).paste('[{"x": 1, "t": "a"}, {"x": 2, "t": "b"}, {"x": 4, "t": "b"}]')
    dialog.says("Use 3 points").box.get_by_role("tab", name="Edit the points").click()
    dialog.says("the rows that you pasted").press("Keep 3 points")
    assert visitor.probe("x") == approx([1, 2, 4])


def test_use_keeps_the_edits_made_in_the_grid(visit):
    visitor = visit("/?data=and")
    dialog = Dialog(visitor).paste("x,t\n1.5,a\n2,b\n4,b").says("Use 3 points")
    dialog.type_in_the_grid("-0.75").box.get_by_role("tab", name="Paste a table").click()
    dialog.says("Your edits under").press("Use 3 points")
    assert visitor.probe("x") == approx([-0.75, 2, 4])


def test_the_encoding_and_the_order_of_dates_are_asked(visit):
    content = "день;вес\n01.02.2024;5\n01.03.2024;7,5\n01.04.2024;8\n".encode("cp1251")
    dialog = Dialog(visit()).upload("a.csv", content).says("äåíü;âåñ")
    dialog.choose("Encoding", "Cyrillic").says("день;вес").says("1 February or 2 January")
    dialog.box.get_by_text("Day first", exact=True).click()
    points = held(dialog.says("Use 3 points").press("Use 3 points"))["points"]
    assert points["x"] == [[0, 29, 60]] and points["ticks"][0][0] == [0, "1 Feb"]


def test_guesses_are_shown_and_overruled(visit):
    labels = ["+", "+", "-", "-", "NA", "+."]
    dialog = Dialog(visit()).paste("x,t\n" + "\n".join(f"{k / 2},{t}" for k, t in enumerate(labels)))
    dialog.says("“+.” counts as “+”").says("“NA” counts as missing").says("Use 5 points")
    dialog.clear("count as missing").says("Use 6 points in Multiclass")
    dialog.clear("count as one label").says("“+.” and “+” are different labels")
    dialog.choose("count as missing", "NA").choose("count as one label", "+. = +")
    dialog.says("Use 5 points").choose("Positive class", "-")
    points = held(dialog.press("Use 5 points"))["points"]
    assert (points["classes"], points["t"]) == (["+", "-"], [0, 0, 1, 1, 0])


def test_a_wide_table_shows_a_pair_and_offers_directions(visit):
    digits = load_digits(as_frame=True).frame.to_csv(index=False).encode()
    dialog = Dialog(visit()).upload("digits.csv", digits).says("% right with all 64 columns")
    scatter = dialog.box.locator("small-scatter")
    marks = scatter.get_by_role("img", name="Scatter plot of pixel_").locator("path")
    expect(marks).to_have_count(600)
    looks = marks.evaluate_all("all => all.map((p) => [p.getAttribute('fill'), p.getAttribute('d')])")
    assert [len(set(kind)) for kind in zip(*looks, strict=True)] == [10, 10]
    dialog.box.get_by_text("Principal components").click()
    dialog.says("Principal component 2").box.get_by_text("Discriminant directions").click()
    points = held(dialog.says("Discriminant direction 2").press("Use 1,797 points"))["points"]
    assert points["axes"] == ["Discriminant direction 1", "Discriminant direction 2"]


def test_a_file_over_the_limit_is_refused_in_words(visit, tmp_path):
    dialog = Dialog(visit()).upload("a.csv", b"Dear all,\nhello.").says("No rows of numbers")
    limit, old = dialog.box.get_by_text("larger than 20 MB"), dialog.box.get_by_text("No rows of")
    expect(limit).to_be_hidden()
    (tmp_path / "big.csv").write_bytes(b"1,2\n" * 5_500_000)
    dialog.box.locator("input[type=file]").set_input_files(tmp_path / "big.csv")
    expect(limit).to_be_visible(timeout=60_000)
    expect(old).to_be_hidden()
    dialog.upload("b.csv", b"x,t\n1,a\n2,b").says("Use 2 points")
    expect(limit).to_be_hidden()
    dialog.press("Use 2 points")


def test_names_stay_text(visit):
    names = ["![a](/nothing.png)", "<img src=/nothing.png>", "**t** :red[r] $x$"]
    labels = ["=1+1", "<b>'q'</b> [l](/nothing)"]
    rows = [names, [1, 2, labels[0]], [2, 1, labels[1]], [3, "`_no_`", labels[0]], [4, 4, labels[1]]]
    visitor = visit()
    markup = visitor.page.locator("[src*=nothing], [href*=nothing], .katex, code, b:text-is(\"'q'\")")
    dialog = Dialog(visitor).paste("\n".join("\t".join(map(str, row)) for row in rows))
    dialog.says(f"“{names[1]}” holds “`_no_`”").says(names[0]).says(labels[0]).says(labels[1])
    dialog.box.get_by_role("combobox", name="Target", exact=True).click()
    expect(visitor.page.get_by_role("listbox").get_by_role("option")).to_have_text(names)
    assert markup.count() == 0
    visitor.page.get_by_role("option", name=names[2]).click()  # it is the target already
    dialog.press("Use 3 points")
    points = held(visitor)["points"]
    assert [*points["axes"], points["target"]] == names and sorted(labels) == points["classes"]
    expect(visitor.stage).to_contain_text(labels[0])
    assert markup.count() == 0


def test_the_offer_of_replaced_points_covers_neither_help_nor_the_dialog(visit):
    visitor = visit().click("data", (0, 2))
    visitor.stage.locator('[data-control="data"] button').nth(1).click()
    offer = visitor.settle().stage.locator(".notice.replaced")
    is_on_top = """(each) => {
      const { x, y, width, height } = each.getBoundingClientRect();
      return each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }"""
    assert offer.evaluate(is_on_top) and visitor.button("Help").evaluate(is_on_top)
    Dialog(visitor)
    assert not offer.evaluate(is_on_top)


def test_the_scene_file_of_the_share_sheet_leaves_out_pins_of_loaded_data(visit):
    visitor = visit()
    Dialog(visitor).paste("salary,age,buys\n1,5,no\n3,2,no\n7,9,yes\n9,6,yes").press("Use 4 points")
    visitor.press("Pin").stage.locator('[data-control="data"] button').nth(1).click()
    visitor.settle().press("Share")
    with visitor.page.expect_download() as download:
        visitor.button("Save the scene file").click()
    content = download.value.path().read_bytes()
    assert b"salary" not in content and "salary" in json.dumps(held(visitor))
    assert read_file(content).points.x.ravel() == approx(visitor.probe("x"))
