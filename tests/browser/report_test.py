"""Uses the pages in a browser, and checks what they show against the files beside them.

usage: report_test.py chromium|firefox TEXSIM SHARED_DIR [TEST...]
"""

import csv
import functools
import json
import math
import os
import pathlib
import re
import shutil
import subprocess
import sys
import tempfile
import unittest

from browsers import Chromium, Firefox
from page import DESKTOP, PHONE, Page

SKIPPED = 77  # as CMakeLists.txt tells ctest
MOMENTS = 8192  # up to this many frames, the page has every one
FINGER = 44  # pixels
BOX_COLUMNS = "instance model draw_param min_x min_y min_z max_x max_y max_z".split()
UNITS = {"": 1, "s": 1, "ms": 1e-3, "m": 1,
         "B": 1, "KiB": 2**10, "MiB": 2**20, "GiB": 2**30, "TiB": 2**40}


def read_quantity(text):
    number, _, unit = text.replace(",", "").removesuffix("/s").partition(" ")
    return float(number) * UNITS[unit]


def read_table(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def write_scene(folder, manifest=(), **tables):
    folder.mkdir()
    (folder / "scene.json").write_text(
        json.dumps({"format": 1, "game": "elden-ring", **dict(manifest)}))
    for name, rows in tables.items():
        with open(folder / f"{name}.csv", "w", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows(rows)
    return folder


def texsim(*arguments):
    subprocess.run([PROGRAM, *map(str, arguments)], check=True, stdout=subprocess.DEVNULL)


def ask(command, folder):
    """Runs a page's command in a shell, and gives its answer about the first instance."""
    answer = subprocess.run(f'texsim() {{ "$TEXSIM" "$@"; }}; {command} --json --decode none',
                            shell=True, cwd=folder, env={**os.environ, "TEXSIM": PROGRAM},
                            check=True, capture_output=True)
    return json.loads(answer.stdout)["instances"][0]


def replay(scene, trace, *options):
    run = SCRATCH / f"{scene.name} résultat"
    texsim("replay", scene, trace, "--decode", "none", "--out", run, *options)
    return scene, run


@functools.cache
def demo():
    texsim("demo", "--out", SCRATCH / "demo")
    return SCRATCH / "demo"


class PageChecks:
    """What holds for every page. `make_run` gives the folders of the input and of the result."""

    page_file, summary_file = "report.html", "summary.json"

    @classmethod
    def setUpClass(cls):
        cls.scene, cls.folder = cls.make_run()
        cls.summary = json.loads((cls.folder / cls.summary_file).read_text(encoding="utf-8"))
        cls.page = Page(BROWSER, cls.folder / cls.page_file)
        cls.addClassCleanup(cls.page.close)

    def tearDown(self):
        self.assertEqual(self.page.complaints(), [])
        self.assertEqual(self.page.requests(), [])

    def assert_shows(self, text, value):
        self.assertAlmostEqual(read_quantity(text), float(value), delta=0.006 * float(value) + 5e-4)

    def use_a_phone(self):
        self.page.resize(PHONE)
        self.addCleanup(self.page.resize, DESKTOP)

    def test_figures_are_those_of_the_json(self):
        shown = dict(self.page.each("[data-figure]", "[e.dataset.figure, e.textContent]"))
        self.assertLessEqual(self.main_figures, set(shown))
        for name, text in shown.items():
            with self.subTest(name):
                self.assert_shows(text, functools.reduce(dict.get, name.split("."), self.summary))

    def test_page_fits_a_phone_and_a_finger(self):
        self.use_a_phone()
        self.assertEqual(*self.page.first("html", "[e.scrollWidth, e.clientWidth]"))
        heights = self.page.each("button, input, select, a, summary", "e.offsetHeight")
        self.assertGreaterEqual(min(filter(None, heights)), FINGER)


class ReportChecks(PageChecks):
    """What holds for every replay's report."""

    main_figures = {"peak_resident_bytes", "peak_read_bytes_per_second"}
    words = {"low": "low", "full": "full"}

    def find(self, name):
        self.page.fill("#find", name)
        self.page.press("Enter")

    def check_answer(self):
        """Runs the page's own command, and gives the reason that it and the page agree on."""
        look, reason, short, command, late = self.page.first("#details", """[
            e.querySelector('.look').textContent, e.querySelector('.cause').dataset.reason,
            e.querySelector('.short:not(table)').textContent, e.querySelector('code').textContent,
            [...e.querySelectorAll('.late .link')].map((link) => link.textContent)]""")
        answer = ask(command, self.scene.parent.parent)
        drawn = self.words.get(answer["drawn"], answer["drawn"])
        is_late = answer["reason"] in ("waiting", "refused")
        self.assertEqual((look, reason),
                         ("waiting" if is_late and drawn != "missing" else drawn, answer["reason"]),
                         command)
        self.assertEqual(bool(late), is_late, command)
        if is_late:
            self.assertTrue(any(name in answer["text"] for name in late), command)
        if answer["mips_short"] is None:
            self.assertEqual(short, "")
        else:
            self.assertAlmostEqual(float(short.split()[0]), answer["mips_short"], delta=0.02)
        return reason

    def check_history(self, name, most=6):
        """The reasons at the start, and at the first steps of an instance's history."""
        self.page.evaluate(f"state.set({{selected: scenery.instances.find("
                           f"(each) => each.name === {json.dumps(name)})}})")
        reasons = []
        for step in range(min(most, len(self.page.texts(".history li")))):
            self.page.first(f".history li:nth-child({step + 1}) button", "e.click()")
            reasons.append(self.check_answer())
        return reasons

    def clock(self):
        return read_quantity(self.page.text("#clock"))

    def legend(self, selector):
        return dict(self.page.each(f"{selector} li:has(b)",
                                   "[e.childNodes[1].textContent, e.lastChild.textContent]"))

    def map_picture(self):
        return self.page.first("#map", "e.toDataURL()")

    def test_page_names_its_run_and_assumptions(self):
        self.assertRegex(self.page.evaluate("document.title"),
                         rf"\b{self.scene.name} · (walk|trace)\.csv · texsim$")
        self.assertIn(self.summary["digest"], self.page.text("footer"))
        self.assertEqual(self.page.texts("#assumed .term"),
                         [rule["name"] for rule in self.summary["assumed"]])

    def test_charts_keep_the_peaks(self):
        peaks = self.page.evaluate(
            "Object.fromEntries(replay.panels.flatMap((panel) => panel.lines)"
            ".map((line) => [line.label, Math.max(...line.values.flat())]))")
        self.assertEqual(peaks["resident"], self.summary["peak_resident_bytes"])
        self.assertEqual(peaks["wanted"], self.summary["peak_wanted_bytes"])
        self.assertEqual(peaks["read"], self.summary["peak_read_bytes_per_second"])
        self.assertEqual(peaks["decode"], self.summary["peak_decode_bytes_per_second"])

    def test_slider_moves_the_charts_and_the_map(self):
        frames = read_table(self.folder / "frames.csv")
        start, end = self.summary["start_time"], self.summary["end_time"]
        pictures = []
        for share in (0.2, 0.8):
            self.page.click("#slider", share)
            time = self.clock()
            self.assertAlmostEqual(time, start + share * (end - start), delta=(end - start) / 20)
            pictures.append(self.map_picture())
            if len(frames) <= MOMENTS:
                self.check_frame(min(frames, key=lambda row: abs(float(row["time"]) - time)))
        self.assertNotEqual(*pictures)

    def check_frame(self, frame):
        self.assert_shows(self.legend(".panel")["resident"], frame["resident_bytes"])
        looks = {name: read_quantity(text) for name, text in self.legend("#look-keys").items()}
        self.assertEqual(looks[self.words["full"]], int(frame["drawn_full"]))
        self.assertEqual(looks[self.words["low"]] + looks["waiting"], int(frame["drawn_low"]))
        self.assertEqual(looks["missing"], int(frame["missing"]))
        self.check_words_have_one_meaning()

    def check_words_have_one_meaning(self):
        charts, looks = self.legend(".panel"), self.legend("#look-keys")
        shared = charts.keys() & looks.keys()
        self.assertIn(self.words["low"], shared)
        self.assertEqual({word: charts[word] for word in shared},
                         {word: looks[word] for word in shared})

    def test_click_on_the_map_picks_the_instance_there(self):
        self.page.click("#fit")
        view = self.page.evaluate("scenery.view")
        middle = (view["left"] + view["right"]) / 2, (view["bottom"] + view["top"]) / 2
        centres = {row["instance"]: [(float(row[f"min_{axis}"]) + float(row[f"max_{axis}"])) / 2
                                     for axis in "xz"]
                   for row in read_table(self.scene / "instances.csv")}
        width, height = self.page.each("#map", "[e.clientWidth, e.clientHeight]")[0]
        zoom = min(width / (view["right"] - view["left"]), height / (view["top"] - view["bottom"]))
        names = self.page.evaluate("scenery.instances.slice(0, 20).map((each) => each.name)")
        x, z = min((centres[name] for name in names), key=lambda at: math.dist(at, middle))
        self.page.click("#map", 0.5 + (x - middle[0]) * zoom / width,
                        0.5 - (z - middle[1]) * zoom / height)
        picked = self.page.text("#details h3")
        self.assertLess(math.dist(centres[picked], (x, z)) * zoom, 2)
        self.check_answer()


class Stormveil(ReportChecks, unittest.TestCase):
    @staticmethod
    def make_run():
        scene = SHARED / "scenes" / "stormveil"
        if not scene.is_dir():
            raise unittest.SkipTest(f"{scene} is absent")
        return replay(scene, scene / "walk.csv", "--residency", "on-demand", "--device", "hdd",
                      "--budget", "40MiB", "--fps", 30)

    def test_worst_pop_in_is_explained(self):
        self.page.click("#cards .name")
        self.assertEqual(self.check_answer(), "refused")
        self.assertTrue(self.page.is_in_view(".subject"))

    def test_search_counts_its_matches(self):
        self.page.fill("#find", "AEG217")
        self.assertEqual(self.page.text("#match-count"), "2,009 instances found by name.")
        self.page.press("Enter")
        self.page.press("Enter", shift=True)
        self.assertEqual(self.page.text("#match-place"), "2,009 of 2,009")
        self.assertEqual(self.page.text("#match-list [aria-current=true]"),
                         self.page.text("#details h3"))


class DemoEldenRing(ReportChecks, unittest.TestCase):
    game = "elden-ring"

    @classmethod
    def make_run(cls):
        return demo() / cls.game / "scene", demo() / cls.game / "run"


class DemoSunsetOverdrive(DemoEldenRing):
    game = "sunset-overdrive"
    words = {"low": "SD", "full": "HD"}

    def test_page_speaks_of_sd_and_hd(self):
        self.assertIn("if all HD", self.legend(".panel"))
        self.assertNotRegex(self.page.first("#player", "e.innerText"), r"\b(low|full)\b")


class DemoPerMip(DemoEldenRing):
    game = "per-mip"


class DemoForzaHorizon(DemoEldenRing):
    game = "forza-horizon"
    words = {"low": "coarse", "full": "detailed"}

    def test_policy_has_its_own_charts_and_figures(self):
        self.assertEqual(self.page.texts(".panel h3")[-3:],
                         ["Tiles written", "Stale tiles", "Finest ring"])
        self.assertIn("ring 0 to ring 6", self.page.text("#map-keys"))
        self.assertNotRegex(self.page.text("header") + self.page.text("#policy"), "tile.limit")
        figures = dict(self.page.each("#policy tr", "[...e.cells].map((c) => c.textContent)"))
        self.assertEqual([read_quantity(text) for text in figures["tiles_written"].split(" · ")],
                         self.summary["tiles_written"])

    def test_verdict_is_about_the_ground(self):
        stale = self.summary["stale_frames"]
        noun = "frame" if stale == 1 else "frames"
        self.assertRegex(self.page.text("h1"), rf"the ground falls behind in {stale}\s{noun}\.")

    def test_no_ring_is_none(self):
        frames = read_table(self.folder / "frames.csv")
        ringless = next(row for row in frames if row["finest_ring"] == "7")
        self.page.evaluate(f"state.goTo({ringless['time']})")
        self.assertEqual(self.legend(".panel")["under the camera"], "none")
        self.assertIn("worst_finest_ringnone", self.page.texts("#policy tr"))


class AbsentFiles(unittest.TestCase):
    def test_page_says_that_files_failed(self):
        scene = write_scene(
            SCRATCH / "absent",
            assets=[("asset", "low_file", "low_bytes", "low_stored", "codec"),
                    ("a", "gone.tpf", 10, 10, "none"), ("b", "b.tpf", 10, 10, "none")],
            models=[("model", "asset"), ("m", "a"), ("m", "b")],
            instances=[BOX_COLUMNS, ("i", "m", "", 0, 0, 0, 1, 1, 1)],
            walk=[("time", "x", "y", "z"), (0, 0, 0, 0)])
        (scene / "b.tpf").write_bytes(b"TPF\0" + bytes(8) + bytes([0, 3, 1, 0]))  # no textures
        texsim("replay", scene, scene / "walk.csv", "--out", scene / "run")
        page = Page(BROWSER, scene / "run" / "report.html")
        self.addCleanup(page.close)
        self.assertRegex(page.text("#failures"),
                         "^1 asset file could not be read .*, and 1 form decoded to another size")
        self.assertEqual(page.complaints(), [])


class Street(ReportChecks, unittest.TestCase):
    """Ten lamps along a walk, whose names try to be markup, commands and the page's own marks."""

    names = ["</script><script>console.log(1)</script>", "<img src=x onerror=console.log(2)>",
             "it's $(rm x)", "<!-- <script>", '"map data"', "/* scripts */", "&amp; 灯", "__proto__",
             "lamp 8", "lamp 9"]

    @classmethod
    def make_run(cls):
        scene = write_scene(
            SCRATCH / "street",
            assets=[("asset", "low_bytes", "full_bytes")] +
                   [(name, 1000, (20 + i * 7 % 10) << 20) for i, name in enumerate(cls.names)],
            models=[("model", "asset")] + [(name, name) for name in cls.names],
            draw_params=[("id", "border", "play"), (1, 20, 1)],
            instances=[BOX_COLUMNS] + [(name, name, 1, 30 * i, 0, 5, 30 * i + 1, 1, 6)
                                       for i, name in enumerate(cls.names)],
            walk=[("time", "x", "y", "z"), (100, -30, 0, 0), (160, 300, 0, 0)])
        return replay(scene, scene / "walk.csv", "--residency", "on-demand", "--device", "hdd",
                      "--budget", "1GiB")

    def test_verdict_leads(self):
        self.assertRegex(self.page.text("h1"), r"^Textures fit the 1\sGiB budget; .* worst pop-in")
        self.assertEqual(self.page.text("#failures"), "")
        self.assertEqual(self.page.text("#left-out"), "")
        self.assertIn("; sharpness was not measured.", self.page.text("h1"))
        self.assertIn("not measured: the scene has no texture sizes", self.page.text("#notes"))
        self.assertIn("probes, characters and effects are not counted", self.page.text("#notes"))
        self.page.click("#cards .name")
        self.assertEqual(self.page.text("#details h3"), self.summary["worst_pop_in"]["instance"])
        self.assertEqual(self.page.text("#details b"), "waiting")

    def test_names_stay_text(self):
        self.assertCountEqual(self.page.texts("#assets td.name"), self.names)
        for name in self.names:
            self.page.evaluate(f"showInstance(search({json.dumps(name)}).found[0])")
            title, command = self.page.texts("#details h3, #details code")
            self.assertEqual((title, ask(command, SCRATCH)["instance"]), (name, name))
        self.assertEqual(self.page.each("img, script", "e.tagName"), ["SCRIPT"] * 3)

    def test_history_is_that_of_the_switches(self):
        self.find("lamp 8")
        wanted, dropped = [float(row["time"]) for row in read_table(self.folder / "switches.csv")
                           if row["instance"] == "lamp 8"]
        steps = [text.split(" at ") for text in self.page.texts(".history button")]
        self.assertEqual([look for look, _ in steps], ["low", "waiting", "full", "low"])
        self.assertAlmostEqual(read_quantity(steps[1][1]), wanted, delta=0.006)
        self.assertAlmostEqual(read_quantity(steps[3][1]), dropped, delta=0.006)

    def test_history_can_be_followed_during_playback_and_copied(self):
        self.find("lamp 8")
        self.page.choose("#speed", "1")
        self.page.click("#slider", 0.05)
        self.page.click("#play")
        point = self.page.place(".history li:nth-child(3) button")
        self.page.mouse(("move", point), ("down", point))
        self.page.settle()
        self.page.mouse(("up", point))
        self.assertTrue(self.page.has_focus(".history button"))
        self.page.click("#play")
        steps = self.page.texts(".history button")
        self.assertGreaterEqual(self.clock(), read_quantity(steps[2].split(" at ")[1]))
        copied = self.page.first(".history",
                                 "(getSelection().selectAllChildren(e), String(getSelection()))")
        self.assertEqual([line.strip() for line in copied.strip().splitlines()], steps)
        self.page.evaluate("getSelection().removeAllRanges()")

    def test_command_is_copied_for_each_shell(self):
        self.find("it's $")
        self.addCleanup(self.page.choose, "#details select", "sh")
        for shell, quoted in [("PowerShell", "'it''s $(rm x)'"), ("cmd", '"it\'s $(rm x)"')]:
            self.page.choose("#details select", shell)
            self.assertIn(f" --instance {quoted} --at ", self.page.text("#details code"))
        words = json.dumps(['a "b" & %c%', "C:\\my mods\\"])
        self.assertEqual(self.page.evaluate(f"{words}.map(quoteForCmd)"),
                         [r'^"a \^"b\^" ^& ^%c^%^"', r'"C:\my mods\\"'])
        command = self.page.text("#details code")
        self.page.click("#details .copy")
        self.page.first("#assets input", "e.focus()")
        self.page.tab.paste()
        self.assertEqual(self.page.first("#assets input", "e.value"), command)
        self.page.first("#assets input", "(e.value = '', e.dispatchEvent(new Event('input')))")

    def test_search_takes_patterns_and_steps_through_its_matches(self):
        self.find("l?mp*")
        self.assertEqual(self.page.texts("#match-list li"), ["lamp 8", "lamp 9"])
        before = self.page.text("#details h3")
        self.page.click("#next")
        self.assertCountEqual([before, self.page.text("#details h3")], ["lamp 8", "lamp 9"])
        self.find("amp*")
        self.assertRegex(self.page.text("#match-count"), "^No instance on the map")

    def test_keyboard_alone_zooms_pans_and_picks(self):
        self.page.evaluate("state.goTo(130)")
        self.page.first("#whole-time", "e.focus()")
        self.page.press("Tab", "+", "+", "ArrowRight")
        self.assertTrue(self.page.has_focus(".plot"))
        self.assertEqual(self.page.evaluate("state.span"), [122.5, 137.5])
        self.assertAlmostEqual(self.clock(), 130.3, delta=0.02)
        self.page.press("ArrowRight", shift=True)
        self.assertEqual(self.page.evaluate("state.span"), [126.25, 141.25])
        self.page.press("0")
        self.assertIsNone(self.page.evaluate("state.span"))

        self.find("lamp 8")
        self.page.first("#zoom-in", "e.focus()")
        self.page.press("Tab", shift=True)
        self.assertTrue(self.page.has_focus("#map"))
        self.page.press("Escape", "-", "+", "ArrowRight", "ArrowRight", "Enter")
        self.assertEqual(self.page.text("#details h3"), "lamp 9")
        self.page.first(".history button", "e.focus()")
        self.page.press("Enter")
        self.assertTrue(self.page.has_focus(".history button"))

    def test_links_bring_their_targets_into_view_on_a_phone(self):
        self.use_a_phone()
        for link, target in [("#cards .muted .link", ".plot"), ("#cards .name", ".subject"),
                             ("#settles .link", ".plot"), ("#assets .link", "#matches")]:
            with self.subTest(link):
                self.page.click(link)
                self.assertTrue(self.page.is_in_view(target))
                self.assertTrue(self.page.has_focus(target))

    def test_tables_sort(self):
        totals = read_table(self.folder / "asset_totals.csv")
        by_read = [row["asset"] for row in sorted(totals, key=lambda row: int(row["read_bytes"]))]
        self.page.click("#assets th:nth-child(4) button")
        self.assertEqual(self.page.texts("#assets td.name"), by_read[::-1])
        self.page.click("#assets th:nth-child(4) button")
        self.assertEqual(self.page.texts("#assets td.name"), by_read)

    def test_assumed_settings_are_marked(self):
        marked = self.page.texts("#settings tr:has(.badge) code")
        self.assertIn("--linger", marked)
        self.assertNotIn("--fps", marked)
        self.assertRegex(self.page.text("#assumed"), "waits 12 ms .* 4 workers")
        self.assertLessEqual({"5 s", "1 GiB"}, set(self.page.texts("#settings b")))
        self.assertIn("stays for 5 s", self.page.text("#assumed"))

    def test_play_runs_until_paused_and_arrows_step(self):
        self.page.click("#slider", 0.1)
        self.page.choose("#speed", "1")
        before = self.clock()
        self.page.click("#play")
        self.page.settle()
        self.page.click("#play")
        paused = self.clock()
        self.assertGreater(paused, before)
        self.page.settle()
        self.assertEqual(self.clock(), paused)
        self.page.each("#slider", "e.focus()")
        self.page.press("ArrowLeft")
        self.assertAlmostEqual(self.clock(), paused - 1 / 60, delta=0.011)

    def test_dragging_one_chart_zooms_them_all(self):
        def charts():
            return self.page.each(".plot canvas", "e.toDataURL()")

        whole = charts()
        self.page.drag(self.page.place(".plot", 0.4), self.page.place(".plot", 0.6))
        self.assertFalse(set(whole) & set(charts()))
        self.page.click(".plot", 0.2)
        self.assertAlmostEqual(self.clock(), 122, delta=3)
        self.page.click("#whole-time")
        self.assertEqual(charts(), whole)

    def test_a_zoomed_view_and_the_time_keep_together(self):
        def axis():
            label = self.page.first(".plot canvas", "e.ariaLabel")
            return [read_quantity(text) for text in
                    re.fullmatch("Memory, from (.*) to (.*), up to (.*)", label).groups()]

        self.addCleanup(self.page.click, "#whole-time")
        self.page.evaluate("state.goTo(150)")
        whole_top = axis()[2]
        self.assertLess(whole_top, 2**28)  # neither the budget nor "if all full" sets it
        self.page.drag(self.page.place(".plot", 0.12), self.page.place(".plot", 0.135))
        start, end, top = axis()
        self.assertLess(top, whole_top / 2)
        self.assertTrue(start <= self.clock() <= end)
        self.assertAlmostEqual(self.page.first("#slider", "+e.value"), self.clock(), delta=0.03)

        self.page.mouse(("move", self.page.place(".plot", 0.5)))
        time, *values = self.page.texts(".tip:not([hidden]) li")
        frame = min(read_table(self.folder / "frames.csv"),
                    key=lambda row: abs(float(row["time"]) - read_quantity(time)))
        self.assertTrue(start < read_quantity(time) < end)
        self.assert_shows(values[-1].removeprefix("resident "), frame["resident_bytes"])

        self.page.choose("#speed", "16")
        self.page.click("#play")
        while self.clock() <= end:
            self.page.settle()
        self.page.click("#play")
        self.assertGreater(axis()[0], start)
        self.assertTrue(axis()[0] - 0.03 <= self.clock() <= axis()[1])

    def test_map_zooms_pans_and_fits_again(self):
        self.page.click("#fit")
        pictures = [self.map_picture()]
        self.page.scroll_wheel(self.page.place("#map"), -200)
        pictures.append(self.map_picture())
        self.page.drag(self.page.place("#map"), self.page.place("#map", 0.7))
        pictures.append(self.map_picture())
        for button in ("#zoom-out", "#follow"):
            self.page.click(button)
            pictures.append(self.map_picture())
        self.assertEqual(len(set(pictures)), len(pictures))
        self.page.click("#fit")
        self.assertEqual(self.map_picture(), pictures[0])


def avenue(name, **manifest):
    """Six walls with sized textures along a walk, and one that the walk never comes near."""
    walls = [(f"wall {i}", 30 * i if i < 6 else 9000) for i in range(7)]
    return write_scene(
        SCRATCH / name, manifest,
        assets=[("asset", "low_bytes", "full_bytes")] +
               [(wall, 350_000, 5_600_000) for wall, _ in walls],
        textures=[("asset", "texture", "width", "height", "mips", "format")] +
                 [(wall, "<i>stone" * (x < 100), 2048, 2048, 12, "BC7") for wall, x in walls],
        models=[("model", "asset", "span")] + [(wall, wall, 8) for wall, _ in walls],
        draw_params=[("id", "border", "play", "draw_distance"), (1, 10, 1, 50), (2, 40, 1, 50)],
        instances=[BOX_COLUMNS] + [(wall, wall, 1 + i % 2, x, 0, 2, x + 8, 8, 3)
                                   for i, (wall, x) in enumerate(walls)],
        walk=[("time", "x", "y", "z"), (0, -60, 0, 0), (40, 220, 0, 0)])


class Avenue(ReportChecks, unittest.TestCase):
    policy = "elden-ring"

    @classmethod
    def make_run(cls):
        scene = avenue(f"avenue {cls.policy}")
        return replay(scene, scene / "walk.csv", "--policy", cls.policy, "--device", "hdd")

    def test_each_step_of_a_history_has_the_answer_of_explain(self):
        self.assertLessEqual({"waiting", "near", "inactive"}, set(self.check_history("wall 2", 12)))

    def test_map_is_coloured_by_mips_short(self):
        frame = max(read_table(self.folder / "frames.csv")[::15],
                    key=lambda row: float(row["mips_short"] or 0))
        self.page.evaluate(f"state.goTo({frame['time']})")
        self.page.settle()
        by_look = self.map_picture()
        self.addCleanup(self.page.choose, "#colouring", "look")
        self.page.choose("#colouring", "short")
        counts = {name: int(text) for name, text in self.legend("#look-keys").items()}
        self.assertEqual(7 - counts.pop("inactive"), int(frame["active"]))
        self.assertGreater(counts["under 1"] + counts["1 to 2"] + counts["2 or more"], 0)
        self.assertNotEqual(self.map_picture(), by_look)

    def test_what_the_player_sees_leads(self):
        visible = self.summary["visible_switches"]
        self.assertRegex(self.page.text("h1"),
                         rf"^The picture is [0-9.]+\smips short on average, with {visible}\s")
        self.assertEqual(self.page.each(".card:first-child [data-figure]", "e.dataset.figure"),
                         ["mips_short.mean", "mips_short.max", "mips_magnified.mean",
                          "visible_switches"])
        self.assertEqual(self.page.texts(".panel h3")[:2],
                         ["Mips short of the screen", "Mips magnified"])
        frames = read_table(self.folder / "frames.csv")
        self.assertAlmostEqual(self.page.evaluate("valueRange(replay.panels[0], 0, 40)[1]"),
                               max(float(row["mips_short"] or 0) for row in frames), places=5)

    def test_assets_share_the_mips_short(self):
        self.assertCountEqual(self.page.texts("#assets td.name"), [f"wall {i}" for i in range(6)])
        shares = [float(text[:-1]) for text in self.page.texts("#assets td:nth-child(8)")]
        self.assertAlmostEqual(sum(shares), 100 if self.summary["mips_short"]["mean"] else 0,
                               delta=0.5)

    def test_verdict_says_how_much_of_the_scene_it_covers(self):
        self.assertIn("on this path", self.page.text("h1"))
        self.assertIn("The path used 6 of the scene's 7 assets", self.page.text("#cards"))

    def test_draw_rows_are_shown_where_borders_decide(self):
        shown = self.page.each("#draw-rows tbody tr", "[...e.cells].map((c) => c.textContent)")
        rows = read_table(self.folder / "draw_param_totals.csv")
        expected = [[row["draw_param"], f"{row['border']} m", row["instances"], row["switches"],
                     row["visible_switches"], f"{row['invisible_border']} m"] for row in rows]
        self.assertEqual(shown, expected if self.policy == "elden-ring" else [])


class AvenueByTexture(Avenue):
    policy = "sunset-overdrive"
    words = DemoSunsetOverdrive.words


class AvenueByMip(Avenue):
    policy = "per-mip"


class Hall(ReportChecks, unittest.TestCase):
    """A statue of twenty textures, on a walk that meets every cause, with all kinds of option."""

    @staticmethod
    def make_run():
        stones = [f"stone {i:02}" for i in range(20)]
        scene = write_scene(
            SCRATCH / "the hall's scene",
            assets=[("asset", "low_bytes", "full_bytes")] +
                   [(name, 1000, 1 << 20) for name in stones] + [("plain", 1000, "")],
            textures=[("asset", "texture", "width", "height", "mips", "format")] +
                     [(name, "albedo", 1024, 1024, 11, "BC7") for name in stones],
            models=[("model", "asset")] + [("statue", name) for name in stones] +
                   [("bust", stones[-1]), ("floor", "plain")],
            draw_params=[("id", "border", "play"), (1, 5, 1)],
            instances=[BOX_COLUMNS, ("statue", "statue", 1, 0, 0, 0, 4, 4, 4),
                       ("--bust", "bust", 1, 0, 0, 60, 1, 1, 61),
                       ("fixed", "bust", "", 0, 0, -60, 1, 1, -59),
                       ("floor", "floor", 1, -30, -1, -30, 9, 0, 9)],
            rows=[("ID", "tex_lv01_BorderDist", "tex_lv01_PlayDist"), (1, 30, 3)],
            walk=[("time", "x", "y", "z", "event"), (0, -10, 0, 0, ""), (10, -10, 0, 0, ""),
                  (11, -10, 0, 0, "pressure=3"), (13, -10, 0, 0, "pressure=0 menu_open"),
                  (15, -10, 0, 0, "menu_close"), (20, -50, 0, 0, "cut"), (24, 0, 0, 50, "cut"),
                  (30, 0, 0, 50, "")])
        (scene / "a disk.json").write_text(json.dumps(
            {"format": 1, "access_latency": 0.1, "read_bytes_per_second": 1e8, "workers": 1}))
        return replay(scene, scene / "walk.csv", "--residency", "on-demand", "--fov", 50,
                      "--device", scene / "a disk.json", "--draw-params", scene / "rows.csv",
                      "--root", scene, "--border-scale", 0.9, "--budget", "25MiB", "--fps", 20)

    def test_each_cause_is_that_of_explain(self):
        causes = [("statue", 0.5, "ramping"), ("statue", 2, "waiting"), ("statue", 9, "near"),
                  ("statue", 12, "pressure"), ("statue", 14, "gated"), ("statue", 21, "too_far"),
                  ("--bust", 29, "near"), ("fixed", 9, "unswitched"), ("floor", 9, "one_form")]
        for name, time, reason in causes:
            with self.subTest(name=name, time=time):
                self.page.evaluate(f"(showInstance(search('{name}').found[0]), state.goTo({time}))")
                self.assertEqual(self.check_answer(), reason)

    def test_late_textures_are_marked_with_their_sizes(self):
        self.find("statue")
        self.page.evaluate("state.goTo(2.5)")
        pending = {row["asset"] for row in read_table(self.folder / "loads.csv")
                   if float(row["requested"]) <= 2.5 < float(row["ended"])}
        self.assertEqual(set(self.page.texts(".late .link")), pending)
        rows = self.page.each(".textures tbody tr", "[e.offsetHeight > 0, e.matches('.late')]")
        self.assertEqual(rows, [[i < 8 or late, late] for i, (_, late) in enumerate(rows)])
        self.assertNotIn(False, [late for _, late in rows[-2:]])
        sizes = ask(self.page.text("#details code"), SCRATCH)["textures"][-1]["sizes"][0]
        state, drawn, screen, short = self.page.texts(".textures tr:last-child td")[1:]
        self.assertEqual((state, drawn), ("late: loading", "256×256"))
        self.assert_shows(screen, sizes["screen_size"])
        self.assertAlmostEqual(float(short), sizes["mips_short"], delta=0.006)
        self.page.click(".textures .more")
        self.assertEqual(self.page.each(".textures tbody tr", "e.offsetHeight > 0"), [True] * 20)

    def test_an_asset_leads_to_its_users(self):
        self.page.fill("#assets input", "*E 19")
        self.assertEqual(self.page.texts("#assets td.name, #assets output"),
                         ["1 of 21", "stone 19"])
        self.page.click("#fit")
        unmarked = self.map_picture()
        self.page.click("#assets td.number")
        self.assertEqual(self.page.texts("#match-list li"), ["--bust", "fixed", "statue"])
        self.assertNotEqual(self.map_picture(), unmarked)
        self.page.fill("#find", "PLAIN")
        self.assertEqual(self.page.text("#match-count"), "1 instance uses plain.")


class Caveats(unittest.TestCase):
    def open(self, scene, *options):
        _, run = replay(scene, scene / "walk.csv", *options)
        page = Page(BROWSER, run / "report.html")
        self.addCleanup(page.close)
        self.assertEqual(page.complaints(), [])
        return page

    def test_nothing_fits_while_the_scene_is_incomplete(self):
        page = self.open(avenue("partial", incomplete={"stand_ins": 1200}), "--budget", "1GiB")
        self.assertRegex(page.text("#left-out"), "^Incomplete. The scene has 1,200 stand-ins")
        self.assertLess(*page.each("#left-out, h1", "e.offsetTop"))
        self.assertRegex(page.text("h1"), r"textures take at least .* may exceed the 1\sGiB budget")
        self.assertNotRegex(page.text("header"), r"\b(fits?|met)\b")
        self.assertRegex(page.text(".card:nth-child(2) .lead"), "^at least ")
        self.assertIn("Memory, at least", page.texts(".panel h3"))

    def test_pressure_stands_beside_the_blur(self):
        page = self.open(avenue("pressed"), "--pressure", 4)
        self.assertRegex(page.text("h1"), r"full textures are held back for 40\ss")
        self.assertIn("kA was below 1 for 40 s", page.text(".card:nth-child(4)"))

    def test_settling_does_not_stand_alone_while_forms_are_refused(self):
        scene = avenue("starved")
        (scene / "walk.csv").write_text("time,x,y,z\n0,4,0,0\n9,4,0,0\n")
        page = self.open(scene, "--residency", "on-demand", "--pressure", 0, "--budget", "1MiB")
        self.assertIn("the budget still refused 2 forms", page.text(".card:last-child"))
        self.assertEqual(page.texts("#settles td")[-2:], ["2", "never"])

    def test_a_slow_access_is_not_hidden_by_a_low_rate(self):
        scene = write_scene(
            SCRATCH / "small files",
            assets=[("asset", "low_bytes", "full_bytes")] + [(i, 100, 9000) for i in range(100)],
            models=[("model", "asset")] + [(i, i) for i in range(100)],
            draw_params=[("id", "border", "play"), (1, 20, 1)],
            instances=[BOX_COLUMNS] + [(i, i, 1, 0, 0, 0, 1, 1, 1) for i in range(100)],
            walk=[("time", "x", "y", "z"), (0, 0, 0, 0), (20, 0, 0, 0)])
        (scene / "slow.json").write_text(json.dumps(
            {"format": 1, "access_latency": 0.15, "read_bytes_per_second": 1e8, "workers": 4}))
        page = self.open(scene, "--residency", "on-demand", "--device", scene / "slow.json")
        self.assertIn("the device falls behind", page.text("h1"))
        self.assertIn("Largest burst: 879 KiB in one frame", page.text("#cards"))

    def test_settling_does_not_stand_alone_while_tiles_are_stale(self):
        world = demo() / "forza-horizon"
        _, run = replay(world / "scene", world / "trace.csv", "--tiles-per-frame", 20)
        page = Page(BROWSER, run / "report.html")
        self.addCleanup(page.close)
        self.assertIn("while tiles were still stale", page.text(".card:last-child"))
        self.assertIn("The tile limit sustains", page.text("#cards"))

    def test_an_unfinished_settle_sorts_as_the_slowest(self):
        scene = avenue("hurried")
        (scene / "walk.csv").write_text("time,x,y,z,event\n0,4,0,0,\n9,4,0,0,load_begin\n"
                                        "10,4,0,0,load_end\n11,4,0,0,\n")
        self.assertEqual(self.open(scene).texts("#settles td:nth-child(3)"), ["unfinished", "3 s"])

    def test_reads_in_all_include_the_initial_load(self):
        scene = avenue("still")
        (scene / "walk.csv").write_text("time,x,y,z\n0,9000,0,0\n")
        self.assertIn("Read 5.67 MiB in all: 5.67 MiB in the initial load and 0 B after it.",
                      self.open(scene).text("#cards"))


class Crowd(ReportChecks, unittest.TestCase):
    """More instances, name bytes and frames than the page keeps."""

    @staticmethod
    def make_run():
        side = 350
        scene = write_scene(
            SCRATCH / "crowd",
            assets=[("asset", "low_bytes", "full_bytes")] +
                   [(i, 1000, 4 << 20) for i in range(side)],
            models=[("model", "asset")] + [(i, i) for i in range(side)],
            draw_params=[("id", "border", "play", "draw_distance"), (1, 30, 1, 100)],
            instances=[BOX_COLUMNS] + [(f"{x} {z} {'=' * 150}", x, 1, *(10 * x, 0, 10 * z) * 2)
                                       for x in range(side) for z in range(side)],
            walk=[("time", "x", "y", "z"), (0, 0, 0, 0), (3600, 3500, 0, 3500)])
        return replay(scene, scene / "walk.csv", "--residency", "on-demand", "--fps", 5)

    def test_page_is_a_sample_and_says_so(self):
        self.assertLess((self.folder / "report.html").stat().st_size, 20e6)
        self.assertRegex(self.page.text("#map-note"), "^A sample of [0-9,]+ of the 122,500 ")
        self.assertEqual(set(self.legend("#look-keys").values()), {""})
        self.page.fill("#find", "absent")
        self.assertRegex(self.page.text("#match-count"), "sample: its [0-9,]+ instances left out")
        self.assertIn("--instance '*absent*'", self.page.first("#matches", "e.innerText"))


class Check(PageChecks, unittest.TestCase):
    """check.html, for the demo's mod with files that the game does not read."""

    page_file, summary_file = "check.html", "check.json"
    main_figures = {"peak_bytes", "vanilla_peak_bytes", "places_over_budget", "errors"}

    @staticmethod
    def make_run():
        world, mod, out = demo() / "elden-ring", SCRATCH / "<b>my mod", SCRATCH / "checked"
        shutil.copytree(world / "hd-pack", mod)
        for package in sorted(mod.rglob("*.tpf.dcx"))[:5]:
            package.write_bytes(b"damaged")
        done = subprocess.run([PROGRAM, "check", world / "install", "--mod", mod, "--budget",
                               "14MiB", "--out", out], capture_output=True)
        assert done.returncode == 1, done.stderr
        return mod, out

    def test_title_names_the_mod_as_text(self):
        self.assertIn("<b>my mod", self.page.evaluate("document.title"))
        self.assertIn("<b>my mod", self.page.text("#run"))

    def test_every_finding_can_be_reached_and_the_focus_stays(self):
        self.page.click("#findings details button")
        self.assertTrue(self.page.has_focus("#findings *"))
        shown = self.page.texts("#findings details:first-of-type li > code")
        files = [row["file"] for row in read_table(self.folder / "findings.csv")
                 if row["kind"] == "damaged"]
        self.assertEqual(len(shown), 5)
        self.assertEqual([pathlib.Path(name).name for name in shown],
                         [pathlib.Path(name).name for name in files])

    def test_a_place_leads_to_its_map_which_the_keyboard_can_read(self):
        self.use_a_phone()
        self.page.click("#worst .link")
        self.assertTrue(self.page.is_in_view("#heat-canvas"))
        self.assertTrue(self.page.has_focus("#heat-canvas"))
        self.page.press("Enter")
        worst = self.page.text("#heat-readout")
        self.assert_shows(re.search(": (.*) with mods", worst)[1], self.summary["peak_bytes"])
        self.page.press("ArrowLeft")
        self.assertNotEqual(self.page.text("#heat-readout"), worst)

    def test_maps_are_those_of_the_table_and_can_be_filtered(self):
        name = read_table(self.folder / "maps.csv")[-1]["map"]
        self.page.fill("#maps input", name.upper())
        self.assertEqual(self.page.texts("#maps td:first-child"), [name])


if __name__ == "__main__":
    kind = {"chromium": Chromium, "firefox": Firefox}[sys.argv[1]]
    PROGRAM, SHARED = os.path.abspath(sys.argv[2]), pathlib.Path(sys.argv[3]).resolve()
    if not kind.find():
        reason = f"{kind.__name__} is not installed; {kind.variable} can name it"
        if os.environ.get("TEXSIM_REQUIRE_BROWSER"):
            sys.exit(reason)
        print(f"skipped: {reason}")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as scratch:
        SCRATCH = pathlib.Path(scratch)
        BROWSER = kind()
        try:
            unittest.main(argv=sys.argv[:1] + sys.argv[4:], verbosity=2)
        finally:
            BROWSER.close()
