"""Headless Chromium, driven through its DevTools pipe. It opens local files only."""

import base64
import fcntl
import json
import os
import select
import shutil
import subprocess
import tempfile

TIMEOUT_SECONDS = 120
COMMAND_PIPE, REPLY_PIPE = 3, 4  # where Chromium looks for them

FLAGS = [
    "--headless",
    "--remote-debugging-pipe",
    "--disable-gpu",
    "--hide-scrollbars",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


def find_chromium():
    names = [os.environ.get("TEXSIM_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


class Chromium:
    def __init__(self, program):
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        their_commands, self._commands = os.pipe()
        self._replies, their_replies = os.pipe()

        def place_pipes():
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (their_commands, their_replies)]
            os.dup2(ends[0], COMMAND_PIPE)
            os.dup2(ends[1], REPLY_PIPE)

        # Chromium will not start as root with its sandbox on.
        flags = FLAGS + ["--no-sandbox"] * (os.geteuid() == 0)
        self._process = subprocess.Popen(
            [program, *flags, f"--user-data-dir={self._profile.name}", "about:blank"],
            preexec_fn=place_pipes, close_fds=False,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(their_commands)
        os.close(their_replies)
        self._unread = b""
        self._last_id = 0
        self.events = []

    def close(self):
        os.close(self._commands)  # at which it exits
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        os.close(self._replies)
        self._profile.cleanup()

    def receive(self):
        while b"\0" not in self._unread:
            if not select.select([self._replies], [], [], TIMEOUT_SECONDS)[0]:
                raise TimeoutError("Chromium does not answer")
            more = os.read(self._replies, 1 << 20)
            if not more:
                raise EOFError("Chromium exited")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        message = json.loads(text)
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, session=None, **params):
        self._last_id += 1
        command = {"id": self._last_id, "method": method, "params": params}
        if session:
            command["sessionId"] = session
        os.write(self._commands, json.dumps(command).encode() + b"\0")
        while (reply := self.receive()).get("id") != self._last_id:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]


class Page:
    """One tab, used with the mouse and keyboard as a person would."""

    def __init__(self, browser, path, width=1366, height=900, scheme="light"):
        self._browser = browser
        self._target = browser.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = browser.call(
            "Target.attachToTarget", targetId=self._target, flatten=True)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")
        self._call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                   deviceScaleFactor=1, mobile=False)
        self._call("Emulation.setEmulatedMedia",
                   features=[{"name": "prefers-color-scheme", "value": scheme}])
        self.url = path.resolve().as_uri()
        self._call("Page.navigate", url=self.url)
        while not self._events("Page.loadEventFired"):
            browser.receive()
        self.settle()

    def close(self):
        self._browser.call("Target.closeTarget", targetId=self._target)

    def _call(self, method, **params):
        return self._browser.call(method, self._session, **params)

    def _events(self, *methods):
        return [event["params"] for event in self._browser.events
                if event["method"] in methods and event.get("sessionId") == self._session]

    def complaints(self):
        """Every exception and console message, which includes anything the page's policy blocks."""
        return self._events("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")

    def requests(self):
        urls = [event["request"]["url"] for event in self._events("Network.requestWillBeSent")]
        return [url for url in urls if not url.startswith("data:")]

    def evaluate(self, expression):
        reply = self._call("Runtime.evaluate", expression=expression, returnByValue=True,
                           awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"].get("value")

    def settle(self):
        """Waits until what has changed is drawn."""
        self.evaluate("(async () => { for (const _ of [1, 2, 3]) "
                      "await new Promise(requestAnimationFrame); })()")

    def each(self, selector, expression):
        """The value of an expression in `e` for each element that matches."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((e) => {expression})")

    def texts(self, selector):
        return self.each(selector, "e.textContent")

    def text(self, selector):
        return self.texts(selector)[0]

    def place(self, selector, across=0.5, down=0.5):
        """Scrolls to an element, and gives the point that far across and down it."""
        box = self.evaluate(
            f"{{ const e = document.querySelector({json.dumps(selector)});"
            "e.scrollIntoView({block: 'center', inline: 'nearest'});"
            "e.getBoundingClientRect().toJSON() }")
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def drag(self, start, end):
        steps = [("mousePressed", start), ("mouseMoved", end), ("mouseReleased", end)]
        for kind, (x, y) in steps:
            self._call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", clickCount=1)
        self.settle()

    def click(self, selector, across=0.5, down=0.5):
        point = self.place(selector, across, down)
        self.drag(point, point)

    def scroll_wheel(self, point, amount):
        self._call("Input.dispatchMouseEvent", type="mouseWheel", x=point[0], y=point[1],
                   deltaX=0, deltaY=amount)
        self.settle()

    def type(self, text):
        self._call("Input.insertText", text=text)

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            self._call("Input.dispatchKeyEvent", type=kind, key=key)
        self.settle()

    def screenshot(self, path):
        path.write_bytes(base64.b64decode(self._call("Page.captureScreenshot")["data"]))
