"""Headless Chromium and Firefox behind one interface. They open local files only.

Chromium is driven through its DevTools pipe, and Firefox through WebDriver BiDi on a loopback port
that it picks itself. Each gives tabs with the same few methods, on which page.py builds.
"""

import base64
import fcntl
import json
import os
import pathlib
import select
import shutil
import socket
import struct
import subprocess
import tempfile
import time

TIMEOUT_SECONDS = 120


class Browser:
    """A process with a profile of its own, and numbered commands to it."""

    def __init__(self):
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self._last_id = 0
        self.events = []

    @classmethod
    def find(cls):
        names = [os.environ[cls.variable]] if cls.variable in os.environ else cls.programs
        return next(filter(None, map(shutil.which, names)), None)

    def receive(self):
        message = json.loads(self._read_message())
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method, params, **envelope):
        self._last_id += 1
        command = {"id": self._last_id, "method": method, "params": params, **envelope}
        self._write_message(json.dumps(command).encode())
        while (reply := self.receive()).get("id") != self._last_id:
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply}")
        return reply["result"]

    def close(self):
        self._ask_to_exit()
        try:
            self._process.wait(10)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._profile.cleanup()


class Chromium(Browser):
    variable = "TEXSIM_CHROMIUM"
    programs = ["chromium", "chromium-browser", "google-chrome"]
    flags = ["--headless", "--remote-debugging-pipe", "--disable-gpu", "--hide-scrollbars",
             "--no-first-run", "--disable-background-networking", "--disable-component-update",
             "--disable-sync", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND"]

    def __init__(self):
        super().__init__()
        their_commands, self._commands = os.pipe()
        self._replies, their_replies = os.pipe()

        def place_pipes():
            ends = [fcntl.fcntl(end, fcntl.F_DUPFD, 10) for end in (their_commands, their_replies)]
            os.dup2(ends[0], 3)  # where Chromium looks for them
            os.dup2(ends[1], 4)

        # Chromium will not start as root with its sandbox on.
        flags = self.flags + ["--no-sandbox"] * (os.geteuid() == 0)
        self._process = subprocess.Popen(
            [self.find(), *flags, f"--user-data-dir={self._profile.name}", "about:blank"],
            preexec_fn=place_pipes, close_fds=False,
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        os.close(their_commands)
        os.close(their_replies)
        self._unread = b""

    def open(self, url, width, height):
        return ChromiumTab(self, url, width, height)

    def _ask_to_exit(self):
        os.close(self._commands)
        os.close(self._replies)

    def _write_message(self, text):
        os.write(self._commands, text + b"\0")

    def _read_message(self):
        while b"\0" not in self._unread:
            if not select.select([self._replies], [], [], TIMEOUT_SECONDS)[0]:
                raise TimeoutError("Chromium does not answer")
            more = os.read(self._replies, 1 << 20)
            if not more:
                raise EOFError("Chromium exited")
            self._unread += more
        text, self._unread = self._unread.split(b"\0", 1)
        return text


class ChromiumTab:
    def __init__(self, browser, url, width, height):
        self._browser = browser
        self._target = browser.call(
            "Target.createTarget", {"url": "about:blank", "newWindow": True})["targetId"]
        self._session = browser.call(
            "Target.attachToTarget", {"targetId": self._target, "flatten": True})["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")
        self._call("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(width, height)
        self._call("Page.navigate", url=url)
        while not self._events("Page.loadEventFired"):
            browser.receive()

    def _call(self, method, **params):
        return self._browser.call(method, params, sessionId=self._session)

    def _events(self, *methods):
        return [event["params"] for event in self._browser.events
                if event["method"] in methods and event.get("sessionId") == self._session]

    def close(self):
        self._browser.call("Target.closeTarget", {"targetId": self._target})

    def resize(self, width, height):
        self._call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                   deviceScaleFactor=1, mobile=False)

    def set_scheme(self, scheme):
        self._call("Emulation.setEmulatedMedia",
                   features=[{"name": "prefers-color-scheme", "value": scheme}])

    def complaints(self):
        return self._events("Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded")

    def requests(self):
        return [event["request"]["url"] for event in self._events("Network.requestWillBeSent")]

    def evaluate(self, expression):
        reply = self._call("Runtime.evaluate", expression=expression, awaitPromise=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"]["value"]

    def mouse(self, steps):
        kinds = {"move": "mouseMoved", "down": "mousePressed", "up": "mouseReleased"}
        button = "left" if {"down", "up"} & {kind for kind, _ in steps} else "none"
        for kind, (x, y) in steps:
            self._call("Input.dispatchMouseEvent", type=kinds[kind], x=x, y=y, button=button,
                       clickCount=1)

    def wheel(self, point, amount):
        self._call("Input.dispatchMouseEvent", type="mouseWheel", x=point[0], y=point[1],
                   deltaX=0, deltaY=amount)

    def type(self, text):
        self._call("Input.insertText", text=text)

    def press(self, key, shift):
        codes = {"Tab": 9, "Enter": 13, "ArrowDown": 40}
        for kind in ("keyDown", "keyUp"):
            self._call("Input.dispatchKeyEvent", type=kind, key=key, modifiers=8 * shift,
                       windowsVirtualKeyCode=codes.get(key, 0), text="\r" * (key == "Enter"))

    def paste(self):
        self._call("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])

    def screenshot(self):
        return base64.b64decode(self._call("Page.captureScreenshot")["data"])


class Firefox(Browser):
    variable = "TEXSIM_FIREFOX"
    programs = ["firefox-esr", "firefox"]
    preferences = {"network.dns.disabled": True, "network.proxy.type": 0,
                   "network.captive-portal-service.enabled": False,
                   "network.connectivity-service.enabled": False,
                   "general.smoothScroll": False, "dom.ipc.processPrelaunch.enabled": False}

    def __init__(self):
        super().__init__()
        profile = pathlib.Path(self._profile.name)
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in self.preferences.items()))
        self._process = subprocess.Popen(
            [self.find(), "--headless", "--no-remote", "--profile", profile,
             "--remote-debugging-port=0"],
            env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            self._connect(self._wait_for_port(profile / "WebDriverBiDiServer.json"))
            self.call("session.new", {"capabilities": {}})
        except Exception:
            self._process.kill()
            raise
        self.call("session.subscribe", {"events": ["log.entryAdded", "network.beforeRequestSent"]})

    def _wait_for_port(self, path):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while self._process.poll() is None and time.monotonic() < deadline:
            if path.exists() and path.read_text().rstrip().endswith("}"):
                return json.loads(path.read_text())["ws_port"]
            time.sleep(0.05)
        raise TimeoutError("Firefox did not start")

    def _connect(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._stream = self._socket.makefile("rb")
        key = base64.b64encode(os.urandom(16)).decode()
        self._socket.sendall(
            f"GET /session HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\n"
            "Sec-WebSocket-Version: 13\r\n\r\n".encode())
        if b" 101 " not in (status := self._stream.readline()):
            raise ConnectionError(f"Firefox refused the connection: {status}")
        while self._stream.readline().strip():
            pass

    def open(self, url, width, height):
        return FirefoxTab(self, url, width, height)

    def _ask_to_exit(self):
        self._stream.close()
        self._socket.close()
        self._process.terminate()

    def _write_message(self, text):
        """One WebSocket frame of text, which a client must mask."""
        size = len(text)
        length = bytes([0x80 | size]) if size < 126 else struct.pack(">BH", 0x80 | 126, size)
        mask = b"mask"
        masked = bytes(byte ^ mask[i % 4] for i, byte in enumerate(text))
        self._socket.sendall(b"\x81" + length + mask + masked)

    def _read_message(self):
        text, is_last = b"", False
        while not is_last:
            first, size = self._stream.read(2)
            if size >= 126:
                size = int.from_bytes(self._stream.read(2 if size == 126 else 8), "big")
            text, is_last = text + self._stream.read(size), first & 0x80
        return text


class FirefoxTab:
    keys = {"Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009",
            "Escape": "\ue00c", "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014",
            "ArrowDown": "\ue015"}

    def __init__(self, browser, url, width, height):
        self._browser = browser
        self._context = browser.call("browsingContext.create", {"type": "tab"})["context"]
        self.resize(width, height)
        self._call("browsingContext.navigate", url=url, wait="complete")

    def _call(self, method, **params):
        return self._browser.call(method, {"context": self._context, **params})

    def _events(self, method):
        return [event["params"] for event in self._browser.events if event["method"] == method and
                event["params"].get("source", event["params"]).get("context") == self._context]

    def _act(self, kind, actions):
        self._call("input.performActions", actions=[{"type": kind, "id": kind, "actions": actions}])

    def _chord(self, *keys):
        values = [self.keys.get(key, key) for key in keys]
        return [*({"type": "keyDown", "value": value} for value in values),
                *({"type": "keyUp", "value": value} for value in reversed(values))]

    def close(self):
        self._call("browsingContext.close")

    def resize(self, width, height):
        self._call("browsingContext.setViewport", viewport={"width": width, "height": height})

    def set_scheme(self, scheme):
        raise NotImplementedError("BiDi cannot set the colour scheme")

    def complaints(self):
        return self._events("log.entryAdded")

    def requests(self):
        return [event["request"]["url"] for event in self._events("network.beforeRequestSent")]

    def evaluate(self, expression):
        reply = self._browser.call("script.evaluate", {
            "expression": expression, "target": {"context": self._context}, "awaitPromise": True})
        if reply["type"] != "success":
            raise RuntimeError(f"{expression}: {reply['exceptionDetails']}")
        return reply["result"]["value"]

    def mouse(self, steps):
        self._act("pointer", [
            {"type": "pointerMove", "x": x, "y": y} if kind == "move" else
            {"type": f"pointer{kind.title()}", "button": 0} for kind, (x, y) in steps])

    def wheel(self, point, amount):
        x, y = map(round, point)
        self._act("wheel", [{"type": "scroll", "x": x, "y": y, "deltaX": 0, "deltaY": amount}])

    def type(self, text):
        self._act("key", [action for letter in text for action in self._chord(letter)])

    def press(self, key, shift):
        self._act("key", self._chord(*["Shift"] * shift, key))

    def paste(self):
        self._act("key", self._chord("Control", "v"))

    def screenshot(self):
        return base64.b64decode(self._call("browsingContext.captureScreenshot")["data"])
