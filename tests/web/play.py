"""Plays the platformer in a browser by keyboard, saves, reloads the page and loads: play.py EXAMPLES-RUN SCREENSHOT

It speaks WebDriver to chromedriver, and waits for the game and never for the clock."""
import base64
import contextlib
import http.client
import json
import os
import pathlib
import re
import shutil
import subprocess
import sys
import time

ENTER, RIGHT, DOWN = "\ue007", "\ue014", "\ue015"
SAVE, LOAD = 1, 2

# Counts the colours in the upper half of a screenshot, where the page has only its canvas.
COUNT_COLOURS = """const [png, done] = arguments, image = new Image();
image.onload = () => {
    const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
    context.drawImage(image, 0, 0);
    done(new Set(new Uint32Array(context.getImageData(0, 0, image.width, image.height / 2).data.buffer)).size);
};
image.src = "data:image/png;base64," + png;"""

# Whether the browser's database has the saved game yet.
IS_STORED = """const [done] = arguments;
indexedDB.open("/saves").onsuccess = ({target: {result: database}}) =>
    database.transaction("FILE_DATA").objectStore("FILE_DATA").count("/saves/platformer.json").onsuccess =
        ({target}) => done(target.result == 1);"""


@contextlib.contextmanager
def port_of(command, pattern):
    """Runs a server, and gives the port that it prints."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={**os.environ, "KINEO_PORT": "0"}) as server:
        try:
            ports = (int(found[1]) for line in server.stdout if (found := re.search(pattern, line)))
            yield next(ports, None) or sys.exit(f"{command[0]} did not start")
        finally:
            server.terminate()


class Browser:
    def __init__(self, port):
        self.port, self.path = port, "/session"
        flags = ["--headless", "--window-size=1000,720", "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
                 "--disable-dev-shm-usage", "--disable-quic", "--no-first-run", "--disable-background-networking",
                 "--disable-component-update", "--disable-sync", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        wanted = {"goog:chromeOptions": {"args": flags, "binary": shutil.which("chromium")},
                  "goog:loggingPrefs": {"browser": "WARNING"}, "timeouts": {"script": 120_000}}
        self.path += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def call(self, path, body=None, method="POST"):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=300)) as connection:
            connection.request(method, self.path + path, None if body is None else json.dumps(body))
            response = connection.getresponse()
            value = json.load(response)["value"]
        assert response.status == 200, value
        return value

    def close(self):
        self.call("", method="DELETE")

    def ask(self, script, *arguments):
        """The script answers through its last argument."""
        return self.call("/execute/async", {"script": script, "args": arguments})

    def game(self):
        return self.ask("requestAnimationFrame(() => arguments[0](window.Module?.game))")

    def check_log(self):
        """WebGL's errors are only warnings there."""
        faults = [entry["message"] for entry in self.call("/se/log", {"type": "browser"})
                  if entry["level"] == "SEVERE" or "INVALID_" in entry["message"]]
        assert not faults, faults

    def wait(self, what, holds):
        deadline = time.monotonic() + 120
        while not ((game := self.game()) and holds(game)):
            self.check_log()
            assert time.monotonic() < deadline, f"{what} did not happen: {game}"
        return game

    def keys(self, key, *kinds):
        actions = [{"type": kind, "value": key} for kind in kinds or ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": actions}]})

    def choose(self, choice):
        """Opens the menu and chooses a line. Returns the game as it was paused."""
        self.keys("p")
        paused = self.wait("a pause", lambda game: game["paused"])
        for line in range(1, choice + 1):
            self.keys(DOWN)
            self.wait("a step in the menu", lambda game: game["choice"] == line)
        self.keys(ENTER)
        return paused


def play(browser, address, screenshot):
    def start():
        """The first key takes the game from the bot, and starts it afresh."""
        browser.call("/url", {"url": address})
        browser.wait("the bot's first steps", lambda game: game["heroX"] > 60)
        browser.keys("a")
        return browser.wait("a fresh start", lambda game: game["heroX"] < 60)["heroX"]

    first = start()
    browser.keys(RIGHT, "keyDown")
    browser.wait("a run", lambda game: game["heroX"] > first + 40)
    browser.keys(RIGHT, "keyUp")
    browser.wait("a stop", lambda game: [browser.game() for _ in range(8)][-1]["heroX"] == game["heroX"])
    saved = browser.choose(SAVE)["heroX"]
    browser.wait("a save", lambda game: game["status"] == "Saved" and browser.ask(IS_STORED))

    assert start() == first
    browser.choose(LOAD)
    loaded = browser.wait("a load", lambda game: not game["paused"] or game["status"])
    assert not loaded["paused"] and abs(loaded["heroX"] - saved) < 12, (loaded, saved)

    png = browser.call("/screenshot", method="GET")
    screenshot.write_bytes(base64.b64decode(png))
    colours = browser.ask(COUNT_COLOURS, png)
    assert colours > 40, f"the screenshot has only {colours} colours"
    browser.check_log()
    print(f"ran from {first:.0f} to {saved:.0f}, and was there again after a reload; {colours} colours in {screenshot}")


with (port_of([sys.argv[1], "web"], r"localhost:(\d+)") as page_port,
      port_of(["chromedriver", "--port=0"], r"successfully on port (\d+)") as driver_port,
      contextlib.closing(Browser(driver_port)) as chromium):
    play(chromium, f"http://localhost:{page_port}/", pathlib.Path(sys.argv[2]))
