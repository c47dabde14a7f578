import "./blank_page.js";
import assert from "node:assert/strict";
import { test } from "node:test";
import { fitted } from "../../playground/stage/web/plot/axes.js";
import { h } from "../../playground/stage/web/ui/dom.js";
import { withStops } from "../../playground/stage/web/ui/words.js";

const TITLE = "Serum cholesterol after twelve hours of fasting (mmol/L)";
const widthOf = (text) => 10 * text.length;

test("an axis title stays whole while a little narrowing makes it fit", () => {
  assert.equal(fitted(TITLE, 460, widthOf), TITLE);
  assert.equal(fitted("x₁", 1, widthOf), "x₁");
});

test("a longer axis title keeps its beginning and its unit", () => {
  assert.equal(fitted(TITLE, 208, widthOf), "Serum cholesterol…(mmol/L)");
});

test("an offer and its full stop go on one line, and the words stay the same", () => {
  const offer = h("button", { class: "offer" }, "degree 2");
  const [first, tied, last] = withStops(["Try ", offer, ". Or not."]);
  assert.deepEqual([first, tied.props.class, tied.children, last], ["Try ", "unbroken", [offer, "."], " Or not."]);
});
