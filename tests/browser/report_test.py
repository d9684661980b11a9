"""Uses report.html in a browser, and checks what it shows against the files beside it.

usage: report_test.py TEXSIM SHARED_DIR [TEST...]
"""

import csv
import functools
import json
import math
import os
import pathlib
import shlex
import subprocess
import sys
import tempfile
import unittest

from chromium import Chromium, Page, find_chromium

SKIPPED = 77  # as CMakeLists.txt tells ctest
MOMENTS = 8192  # up to this many frames, the page has every one
PHONE_WIDTH = 360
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


def replay(scene, trace, *options):
    run = SCRATCH / f"{scene.name} résultat"
    texsim("replay", scene, trace, "--decode", "none", "--out", run, *options)
    return scene, run


@functools.cache
def demo():
    texsim("demo", "--out", SCRATCH / "demo")
    return SCRATCH / "demo"


class ReportChecks:
    """What holds for every report. `make_run` gives the folders of a scene and of its replay."""

    @classmethod
    def setUpClass(cls):
        cls.scene, cls.folder = cls.make_run()
        cls.summary = json.loads((cls.folder / "summary.json").read_text(encoding="utf-8"))
        cls.page = Page(BROWSER, cls.folder / "report.html")
        cls.addClassCleanup(cls.page.close)

    def tearDown(self):
        self.assertEqual(self.page.complaints(), [])
        self.assertEqual(self.page.requests(), [self.page.url])

    def assert_shows(self, text, value):
        self.assertAlmostEqual(read_quantity(text), float(value), delta=0.006 * float(value) + 5e-4)

    def clock(self):
        return read_quantity(self.page.text("#clock"))

    def legend(self, selector):
        return dict(self.page.each(f"{selector} li:has(b)",
                                   "[e.childNodes[1].textContent, e.lastChild.textContent]"))

    def map_picture(self):
        return self.page.each("#map", "e.toDataURL()")[0]

    def test_figures_are_those_of_the_summary(self):
        shown = dict(self.page.each("[data-figure]", "[e.dataset.figure, e.textContent]"))
        self.assertLessEqual({"peak_resident_bytes", "peak_read_bytes_per_second"}, set(shown))
        for name, text in shown.items():
            with self.subTest(name):
                self.assert_shows(text, functools.reduce(dict.get, name.split("."), self.summary))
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
        self.assertEqual(looks["full"], int(frame["drawn_full"]))
        self.assertEqual(looks["low"] + looks["waiting"], int(frame["drawn_low"]))
        self.assertEqual(looks["missing"], int(frame["missing"]))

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
        self.assertIn("texsim explain", self.page.text("#details"))


class Stormveil(ReportChecks, unittest.TestCase):
    @staticmethod
    def make_run():
        scene = SHARED / "scenes" / "stormveil"
        if not scene.is_dir():
            raise unittest.SkipTest(f"{scene} is absent")
        return replay(scene, scene / "walk.csv", "--residency", "on-demand", "--device", "hdd")


class DemoEldenRing(ReportChecks, unittest.TestCase):
    game = "elden-ring"

    @classmethod
    def make_run(cls):
        return demo() / cls.game / "scene", demo() / cls.game / "run"

    def test_page_fits_a_phone(self):
        page = Page(BROWSER, self.folder / "report.html", PHONE_WIDTH, 740, "dark")
        self.addCleanup(page.close)
        page.click("#map")
        self.assertEqual(page.evaluate("document.documentElement.scrollWidth"), PHONE_WIDTH)
        self.assertEqual(page.complaints(), [])


class DemoSunsetOverdrive(DemoEldenRing):
    game = "sunset-overdrive"


class DemoForzaHorizon(DemoEldenRing):
    game = "forza-horizon"

    def test_policy_has_its_own_charts_and_figures(self):
        columns = list(read_table(self.folder / "frames.csv")[0])
        own_columns = columns[columns.index("kb") + 1:columns.index("mips_short")]
        self.assertEqual(self.page.texts(".panel h3")[-len(own_columns):], own_columns)
        figures = dict(self.page.each("#policy tr", "[...e.cells].map((c) => c.textContent)"))
        self.assertEqual([read_quantity(text) for text in figures["tiles_written"].split(" · ")],
                         self.summary["tiles_written"])

    def test_verdict_is_about_the_ground(self):
        stale = self.summary["stale_frames"]
        noun = "frame" if stale == 1 else "frames"
        self.assertRegex(self.page.text("h1"), rf"the ground falls behind in {stale}\s{noun}\.")

    def test_settling_does_not_stand_alone_while_tiles_are_stale(self):
        _, run = replay(self.scene, self.scene.parent / "trace.csv", "--tiles-per-frame", 20)
        page = Page(BROWSER, run / "report.html")
        self.addCleanup(page.close)
        self.assertIn("while tiles were still stale", page.text(".card:last-child"))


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

    def find(self, name):
        self.page.click("#find")
        self.page.each("#find", "e.select()")
        self.page.type(name)
        self.page.press("Enter")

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
            self.find(name)
            self.assertEqual(self.page.text("#details h3"), name)
            self.assertEqual(shlex.split(self.page.text("#details code"))[5], name)
        self.assertEqual(self.page.each("img, script", "e.tagName"), ["SCRIPT"] * 3)

    def test_history_is_that_of_the_switches(self):
        self.find("lamp 8")
        wanted, dropped = [float(row["time"]) for row in read_table(self.folder / "switches.csv")
                           if row["instance"] == "lamp 8"]
        steps = [text.split(" at ") for text in self.page.texts("#details button")]
        self.assertEqual([look for look, _ in steps], ["low", "waiting", "full", "low"])
        self.assertAlmostEqual(read_quantity(steps[1][1]), wanted, delta=0.006)
        self.assertAlmostEqual(read_quantity(steps[3][1]), dropped, delta=0.006)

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

    def test_play_runs_until_paused_and_arrows_step(self):
        self.page.click("#slider", 0.1)
        self.page.each("#speed", "e.value = 1")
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
                 [(wall, "<i>stone", 2048, 2048, 12, "BC7") for wall, _ in walls],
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

    test_page_fits_a_phone = DemoEldenRing.test_page_fits_a_phone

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
        self.assertAlmostEqual(self.page.evaluate("replay.panels[0].high"),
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


class AvenueByMip(Avenue):
    policy = "per-mip"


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


if __name__ == "__main__":
    PROGRAM, SHARED = sys.argv[1], pathlib.Path(sys.argv[2])
    if not find_chromium():
        reason = "Chromium is not installed; TEXSIM_CHROMIUM can name it"
        if os.environ.get("TEXSIM_REQUIRE_BROWSER"):
            sys.exit(reason)
        print(f"skipped: {reason}")
        sys.exit(SKIPPED)
    with tempfile.TemporaryDirectory() as scratch:
        SCRATCH = pathlib.Path(scratch)
        BROWSER = Chromium(find_chromium())
        try:
            unittest.main(argv=sys.argv[:1] + sys.argv[3:], verbosity=2)
        finally:
            BROWSER.close()
