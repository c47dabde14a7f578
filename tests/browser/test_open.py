"""The Open dialog, used as a person would."""

import json

from playwright.sync_api import expect
from pytest import approx

expect.set_options(timeout=60_000)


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
        expect(self.box).to_contain_text(text)
        return self.rest()

    def rest(self):
        self.page.wait_for_timeout(300)
        self.page.locator('[data-test-script-state="notRunning"]').wait_for()
        return self

    def choose(self, label, option):
        self.box.get_by_role("combobox", name=label).click()
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option, exact=True).click()
        self.box.get_by_text("Open", exact=True).first.click()
        return self.rest()

    def features(self, *names):
        self.box.get_by_test_id("stMultiSelect").first.get_by_role("button", name="Clear all").click()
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
    assert held(visitor)["settings"] == {"loss": "hinge", "standardize": True, "mode": "full"}
    assert held(visitor)["points"]["axes"] == ["age", "pay"]
    assert "pts=" not in visitor.page.url and "kept=" in visitor.page.url
    visitor.page.keyboard.press("Control+z")
    assert len(visitor.settle().probe("t")) == 40
    visitor.page.keyboard.press("Control+y")
    visitor.settle().page.reload()
    assert visitor.settle().probe("t") == approx([0, 1, 0])
