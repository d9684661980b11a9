"""The exporter against stand-ins for both generations of RenderDoc's API.

The stand-in for the newer one follows its headers; it is all that tests it.
"""

import ast
import contextlib
import csv
import io
import json
import math
import os
import runpy
import struct
import sys
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace as Thing
from unittest import mock

EXPORTER = Path(__file__).resolve().parents[2] / "sim" / "texsim_export.py"

# As tests/commands/validate_keys_test.c has them.
SMALL_KEY = "8x4-cecee28802b80079"
LARGE_KEY = "512x512-7faa50d37332fc3c"


def counting(size):
    return bytes(i % 251 for i in range(size))


def matrix(x, y, z):
    return struct.pack("<12f", 1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z)


def record(origin, matrix_number):
    head = matrix(*origin) + bytes(16) + struct.pack("<i", matrix_number)
    return head.ljust(208, b"\0")


def scene_constants():
    data = bytearray(2048)
    struct.pack_into("<3f", data, 48, 1.5, 2.5, -3.5)
    struct.pack_into("<f", data, 276, 1 / math.tan(math.radians(30)))
    return bytes(data)


PADDING = 256  # before each constant buffer
CONSTANTS = [
    ("cbSceneParam", 8, scene_constants()),
    ("stripped", 10, struct.pack("<i", 1)),
    ("cbInstanceData", 4, record((0, 0, 0), 0) + record((4, 5, 6), 1) +
     record((7, 8, 9), 0)),
    ("cbObjMatrix", 5, matrix(70, 80, 90) + matrix(40, 50, 60)),
]
BUFFERS = {name: bytes(PADDING) + data + bytes(PADDING)
           for name, _, data in CONSTANTS}
BUFFERS["indices"] = struct.pack("<3i", 0, 2, 1)
TEXTURES = {"small": (8, 4, 0, counting(16)),
            "large": (512, 512, 0, counting(131072)),
            "unused": (4, 4, 0, counting(8)),
            "target": (4, 4, 2, counting(64))}
SLOTS = {"vertex": [("g_InstanceIndexBuffer", 25, "indices")],
         "pixel": [("=albedo", 0, "small"), ("spare", 1, "unused"),
                   ("normal", 2, "large"), ("shadow", 3, "target")]}


class State:
    def __init__(self, shader):
        self.shader = shader

    def GetShaderReflection(self, stage):
        def declare(items):
            return [Thing(name=item[0], **self.place(index, item[1]))
                    for index, item in enumerate(items)]
        return Thing(
            rawBytes=self.shader, readOnlyResources=declare(SLOTS[stage]),
            constantBlocks=declare(CONSTANTS if stage == "vertex" else []))


class OlderState(State):
    def place(self, index, register):
        return {"bindPoint": index}

    def GetBindpointMapping(self, stage):
        def points(items):
            return [Thing(bindset=0, bind=item[1], used=item[2] != "unused")
                    for item in items]
        return Thing(constantBlocks=points(CONSTANTS),
                     readOnlyResources=points(SLOTS[stage]))

    def GetConstantBuffer(self, stage, index, element):
        name, _, data = CONSTANTS[index]
        return Thing(resourceId=name, byteOffset=PADDING, byteSize=len(data))

    def GetReadOnlyResources(self, stage):
        return [Thing(bindPoint=Thing(bindset=0, bind=register, used=False),
                      resources=[Thing(resourceId=name, dynamicallyUsed=True)])
                for _, register, name in SLOTS[stage]]


class NewerState(State):
    def place(self, index, register):
        return {"fixedBindNumber": register}

    def GetConstantBlock(self, stage, index, element):
        name, _, data = CONSTANTS[index]
        return Thing(descriptor=Thing(resource=name, byteOffset=PADDING,
                                      byteSize=len(data)))

    def GetReadOnlyResources(self, stage):
        return [Thing(access=Thing(index=0xFFFF if bound == "target" else i,
                                   staticallyUnused=bound == "unused"),
                      descriptor=Thing(resource=bound, byteOffset=0,
                                       byteSize=0))
                for i, (_, _, bound) in enumerate(SLOTS[stage])]


def action(event, targets, flags=1, children=()):
    return Thing(eventId=event, flags=flags, children=children, numInstances=2,
                 outputs=["t"] * targets + [None] * (8 - targets),
                 depthOut=None)


def renderdoc(state_class):
    """A frame with a shadow draw, a G-buffer draw and a velocity draw."""
    controller = mock.Mock()
    controller.GetRootActions.return_value = [
        action(10, 0), action(19, 5, 0, [action(20, 5), action(30, 5)])]
    controller.GetTextures.return_value = [
        Thing(resourceId=name, width=width, height=height, creationFlags=flags)
        for name, (width, height, flags, _) in TEXTURES.items()]
    controller.GetTextureData = lambda name, _: TEXTURES[name][3]
    controller.GetBufferData = lambda name, at, n: BUFFERS[name][at:at + n]
    controller.GetPipelineState = lambda: state_class(
        b"a_Velo" if controller.SetFrameEvent.call_args[0][0] == 30
        else b"a_Gbuf.ppo.pdb")

    rd = mock.Mock(
        controller=controller, ActionFlags=Thing(Drawcall=1),
        ShaderStage=Thing(Vertex="vertex", Pixel="pixel"),
        TextureCategory=Thing(ColorTarget=2, DepthTarget=4, ShaderReadWrite=8))
    rd.ResourceId.Null.return_value = None
    rd.OpenCaptureFile().OpenCapture.return_value = (mock.Mock(), controller)
    return rd


class ExporterTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(folder.name)

    def run_exporter(self, *arguments, api=NewerState, change=None,
                     **script_globals):
        self.rd = api and renderdoc(api)
        if change:
            change(self.rd.controller)
        said = io.StringIO()
        with contextlib.ExitStack() as stack:
            enter = stack.enter_context
            enter(mock.patch.dict(sys.modules, renderdoc=self.rd))
            enter(mock.patch.object(sys, "argv", ["", *arguments]))
            enter(contextlib.redirect_stdout(said))
            enter(contextlib.redirect_stderr(said))
            exited = enter(self.assertRaises(SystemExit))
            runpy.run_path(str(EXPORTER), script_globals, "__main__")
        return exited.exception.code, said.getvalue()

    def with_profile(self, text):
        Path("profile.json").write_text(text, encoding="utf-8-sig")
        return self.run_exporter("a.rdc", "--profile", "profile.json")

    def table(self, *columns, path="capture.csv"):
        with open(path, newline="") as file:
            return [" ".join(row[column] for column in columns)
                    for row in csv.DictReader(file)]

    def test_both_generations_give_the_same_table(self):
        for api in (OlderState, NewerState):
            self.assertEqual(self.run_exporter("a.rdc", api=api)[0], 0)
            self.assertEqual(
                self.table("x", "y", "z", "other_x", "slot", "key"),
                [f"7.0000 8.0000 9.0000 70.0000 _albedo {SMALL_KEY}",
                 f"7.0000 8.0000 9.0000 70.0000 normal {LARGE_KEY}",
                 f"4.0000 5.0000 6.0000 40.0000 _albedo {SMALL_KEY}",
                 f"4.0000 5.0000 6.0000 40.0000 normal {LARGE_KEY}"])
            self.assertEqual(
                set(self.table("camera_x", "camera_y", "camera_z", "fov_y",
                               "batch", "event")),
                {"1.5000 2.5000 -3.5000 60.0000 2 20"})

    def test_it_filters_before_it_seeks(self):
        def events_sought(*arguments):
            self.run_exporter("a.rdc", *arguments)
            calls = self.rd.controller.SetFrameEvent.call_args_list
            return [call[0][0] for call in calls]
        self.assertEqual(events_sought(), [20, 30])
        self.assertEqual(events_sought("--events", "5-20"), [20])

    def test_each_capture_is_a_frame_with_its_time(self):
        self.run_exporter("a/f.rdc", "b/f.rdc", "--time", "1.5", "--time", "9")
        self.assertEqual(set(self.table("capture", "time")),
                         {"1_f.rdc 1.5", "2_f.rdc 9.0"})

    def test_a_profile_can_choose_the_other_matrix(self):
        self.with_profile('{"origin_from_object": true}')
        self.assertEqual(self.table("x", "other_x")[0], "70.0000 7.0000")

    def test_the_shown_profile_is_a_profile(self):
        status, shown = self.run_exporter("--show-profile", api=None)
        self.assertEqual(status, 0)
        self.assertEqual(json.loads(shown)["record_stride"], 208)
        self.assertEqual(self.with_profile(shown)[0], 0)

    def test_a_bad_profile_is_explained_and_writes_nothing(self):
        for profile, words in [
                ("{", "not JSON"),
                ("[]", "a profile is a JSON object"),
                ('{"stride": 1}', "no setting is named 'stride'"),
                ('{"record_stride": "208"}', "its default is 208"),
                ('{"record_stride": -1}', "cannot be -1"),
                ('{"record_stride": 300}', "falls outside cbInstanceData"),
                ('{"projection_y_offset": 0}', "holds no camera"),
                ('{"first_register": 9}', "named cbInstanceIdxParam or")]:
            status, said = self.with_profile(profile)
            self.assertEqual(status, 2)
            self.assertIn(words, said)
            self.assertEqual(os.listdir(), ["profile.json"])

    def test_a_probe_shows_what_the_profile_reads(self):
        said = self.run_exporter("a.rdc", "--probe")[1]
        self.assertIn("events 20-30, draws: 2, color targets: 5", said)
        self.assertIn("first origin: 7.0000 8.0000 9.0000", said)
        self.assertEqual(os.listdir(), [])

    def test_the_table_replaces_no_capture_or_folder(self):
        for out in ("b.RDC", "."):
            status, said = self.run_exporter("a.rdc", "--out", out)
            self.assertEqual(status, 2)
            self.assertIn("cannot be a capture, a folder or a device", said)

    def test_a_missing_module_is_explained(self):
        status, said = self.run_exporter("a.rdc", api=None)
        self.assertEqual(status, 2)
        self.assertIn("run the script inside RenderDoc", said)

    def test_inside_renderdoc_the_environment_has_the_arguments(self):
        line = r'''"C:\Jo's #1\a.rdc" --out "my table.csv"'''
        with mock.patch.dict(os.environ, TEXSIM_EXPORT=line):
            self.run_exporter(pyrenderdoc=object())
        self.rd.InitialiseReplay.assert_not_called()
        self.rd.OpenCaptureFile().OpenFile.assert_called_with(
            r"C:\Jo's #1\a.rdc", "", None)
        self.assertEqual(len(self.table("key", path="my table.csv")), 4)
        self.assertIn("wrote", Path("texsim_export.log").read_text())

    def test_a_gpu_failure_leaves_no_table(self):
        def fail_at_the_last_draw(controller):
            controller.GetFatalErrorStatus = lambda: Thing(
                OK=lambda: controller.SetFrameEvent.call_args[0][0] < 30,
                Message=lambda: "device lost")

        def fail_while_reading(controller):
            def read(*_):
                controller.GetFatalErrorStatus = lambda: Thing(
                    OK=lambda: False, Message=lambda: "out of memory")
                return b""
            controller.GetRootActions.return_value = [action(20, 5)]
            controller.GetBufferData = read

        def fail_without_a_status(controller):
            del controller.GetFatalErrorStatus
            controller.GetTextureData = lambda *_: b""

        for change, words in [
                (fail_at_the_last_draw, "the replay failed: device lost"),
                (fail_while_reading, "the replay failed: out of memory"),
                (fail_without_a_status, "no data for a texture of 8 x 4")]:
            status, said = self.run_exporter("a.rdc", change=change)
            self.assertEqual(status, 2)
            self.assertIn(words, said)
            self.assertEqual(os.listdir(), [])

    def test_a_draw_of_no_instances_has_no_rows(self):
        def add_an_empty_draw(controller):
            empty = action(15, 5)
            empty.numInstances = 0
            controller.GetRootActions.return_value.insert(0, empty)
        said = self.run_exporter("a.rdc", change=add_an_empty_draw)[1]
        self.assertIn("skipped 1 of 3 draws: no instance is drawn", said)
        self.assertEqual(set(self.table("event")), {"20"})
        said = self.run_exporter("a.rdc", "--probe",
                                 change=add_an_empty_draw)[1]
        self.assertIn("does not fit: no instance is drawn", said)

    def test_inside_renderdoc_any_exception_reaches_the_log(self):
        def break_the_api(controller):
            controller.GetTextures.side_effect = TypeError("a new API")
        for line, words in [("a.rdc", "TypeError: a new API"),
                            ('"a.rdc', "No closing quotation")]:
            with mock.patch.dict(os.environ, TEXSIM_EXPORT=line):
                self.run_exporter(change=break_the_api, pyrenderdoc=object())
            log = Path("texsim_export.log").read_text()
            self.assertIn("Traceback", log)
            self.assertIn(words, log)

    def test_its_syntax_is_that_of_python_3_6(self):
        ast.parse(EXPORTER.read_text(), feature_version=(3, 6))


if __name__ == "__main__":
    unittest.main()
