"""One page in any browser, used with the mouse and keyboard as a person would."""

import json

DESKTOP, PHONE = (1366, 900), (390, 800)


class Page:
    def __init__(self, browser, path):
        self.url = path.resolve().as_uri()
        self.tab = browser.open(self.url, *DESKTOP)
        self.settle()

    def close(self):
        self.tab.close()

    def resize(self, size):
        self.tab.resize(*size)
        self.settle()

    def complaints(self):
        """Every exception and console message, which includes anything the page's policy blocks."""
        return self.tab.complaints()

    def requests(self):
        """For anything but the page itself."""
        return [url for url in self.tab.requests()
                if url != self.url and not url.startswith("data:")]

    def evaluate(self, expression):
        return json.loads(self.tab.evaluate(
            f"(async () => JSON.stringify(await ({expression}) ?? null))()"))

    def settle(self):
        """Waits until what has changed is drawn."""
        self.evaluate("new Promise((done) => "
                      "requestAnimationFrame(() => requestAnimationFrame(done)))")

    def each(self, selector, expression):
        """The value of an expression in `e` for each element that matches."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => {expression})")

    def first(self, selector, expression):
        return self.evaluate(
            f"((e) => {expression})(document.querySelector({json.dumps(selector)}))")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        return self.first(selector, "e.textContent")

    def has_focus(self, selector):
        return self.evaluate(f"document.activeElement.matches({json.dumps(selector)})")

    def is_in_view(self, selector):
        """Whether its top and its bottom are in the window, with nothing over them."""
        return self.first(selector, """{
            const {left, top, bottom} = e.getBoundingClientRect();
            return [top + 3, bottom - 3].every(
                (y) => e.contains(document.elementFromPoint(left + 10, y)));
        }""")

    def place(self, selector, across=0.5, down=0.5):
        """Scrolls to an element, and gives the point that far across and down it."""
        box = self.first(selector, "(e.scrollIntoView({block: 'nearest', inline: 'nearest'}), "
                                   "e.getBoundingClientRect())")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def mouse(self, *steps):
        """Each step is "move", "down" or "up", and a point."""
        self.tab.mouse(steps)
        self.settle()

    def drag(self, start, end):
        self.mouse(("move", start), ("down", start), ("move", end), ("up", end))

    def click(self, selector, across=0.5, down=0.5):
        point = self.place(selector, across, down)
        covered = self.first(selector, f"!e.contains(document.elementFromPoint(...{list(point)}))")
        assert not covered, f"{selector} is covered at {point}"
        self.mouse(("move", point), ("down", point), ("up", point))

    def scroll_wheel(self, point, amount):
        self.tab.wheel(point, amount)
        self.settle()

    def fill(self, selector, text):
        self.first(selector, "(e.focus(), e.select())")
        self.tab.type(text)

    def choose(self, selector, value):
        self.first(selector, f"(e.value = {json.dumps(value)}, "
                             "e.dispatchEvent(new Event('change')))")
        self.settle()

    def press(self, *keys, shift=False):
        for key in keys:
            self.tab.press(key, shift)
        self.settle()
