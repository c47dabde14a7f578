"""One browser tab under Selenium. Positions are in a panel's own units."""

import numpy as np
from selenium.common import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from scripts.harness import FORGET_STORED, VISIT_ANEW

_RECORD_ERRORS = """window.errors = [];
addEventListener("error", ({ message }) => errors.push(message));
addEventListener("unhandledrejection", ({ reason }) => errors.push(String(reason)));
const log = console.error;
console.error = (...parts) => { errors.push(parts.join(" ")); log(...parts); };"""

_PIXEL = """const [plot, across, up] = arguments;
const [left, right, bottom, top] = plot.dataset.window.split(",").map(Number);
const [x, y, width, height] = plot.dataset.area.split(",").map(Number);
const box = plot.getBoundingClientRect();
return [box.x + x + width * (across - left) / (right - left),
        box.y + y + height * (top - up) / (top - bottom)].map(Math.round);"""


class Tab:
    def __init__(self, driver, url, downloads):
        self.driver, self.url, self.downloads = driver, url, downloads
        self.run = driver.execute_script

    def until(self, condition):
        """Wait until a function returns something true, and return that."""
        wait = WebDriverWait(self.driver, 60, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def find(self, selector, by=By.CSS_SELECTOR):
        return self.until(lambda: self.driver.find_element(by, selector))

    def part(self, testid):
        return self.find(f'[data-testid="{testid}"]')

    def visit(self, path):
        """Start a visit with empty storage. Streamlit is loaded only if the tab lacks it."""
        # In Firefox, a script from the driver would import a second copy of the stage.
        if self.run(
            "return window.eval(arguments[0])(arguments[1])", VISIT_ANEW, [self.url + path, True]
        ):
            self.run("errors.length = 0")
            return self.settle()
        self.driver.get(f"{self.url}/_stcore/health")
        self.run(FORGET_STORED)
        return self.open(path)

    def open(self, path):
        """Load a path or a whole address."""
        self.driver.get(path if "://" in path else self.url + path)
        self.run(_RECORD_ERRORS)
        # A font that arrives after the first picture moves the panels by a few pixels.
        self.settle().until(lambda: self.run("return document.fonts.status") == "loaded")
        return self.settle()

    def settle(self, page=None):
        """Wait until Python has answered every edit and nothing moves."""
        self.driver.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )
        self.find('[data-settled="true"]' + (f'[data-page="{page}"]' if page else ""))
        return self

    def go_to(self, title):
        self.find(title, By.LINK_TEXT).click()
        return self.settle(title.lower())

    def button(self, name):
        return self.find(f'//button[@aria-label="{name}" or normalize-space()="{name}"]', By.XPATH)

    def press(self, name):
        self.button(name).click()
        return self.settle()

    def probe(self, name):
        return np.array(
            self.run("return arguments[0].probe(arguments[1])", self.part("stage"), name), float
        )

    @property
    def step(self):
        return int(self.part("stage").get_attribute("data-step"))

    def drag(self, panel, start, *ends):
        """Press at a position, move through the others, and let go. With no others it is a click."""
        self.hold(panel, start, *ends)
        return self.release()

    def hold(self, panel, start, *ends):
        """Press at a position, move through the others, and keep the button down."""
        plot, chain = self.part(f"panel-{panel}"), ActionChains(self.driver, duration=50)
        mouse = chain.w3c_actions.pointer_action
        mouse.move_to_location(*self.run(_PIXEL, plot, *map(float, start))).pointer_down()
        for end in ends:
            mouse.move_to_location(*self.run(_PIXEL, plot, *map(float, end)))
        chain.perform()

    def release(self):
        ActionChains(self.driver).release().perform()
        return self.settle()

    def pasted(self):
        """Close the Share sheet, and find what the clipboard holds by pasting it into a box."""
        box = self.press("Close").run(
            "const box = document.body.appendChild(document.createElement('textarea'));"
            "box.style.position = 'fixed'; return box;"
        )
        box.send_keys(Keys.CONTROL, "v", Keys.NULL)
        text = self.until(lambda: box.get_property("value"))
        self.run("arguments[0].remove()", box)
        return text
