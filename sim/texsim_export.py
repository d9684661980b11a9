#!/usr/bin/python3
"""Write texsim's capture table from RenderDoc captures.

Where RenderDoc's Python module is installed:

    texsim_export.py gate.rdc --out capture.csv

Elsewhere, as on Windows, inside RenderDoc, which passes no arguments on:

    set TEXSIM_EXPORT=gate.rdc --out capture.csv
    qrenderdoc.exe --python texsim_export.py
"""

# RenderDoc embeds Python 3.6 with the standard library alone. Its own
# module has no type information, so its objects are Any.

import argparse
import collections
import contextlib
import csv
import importlib
import json
import math
import os
import shlex
import struct
import sys
import time
import traceback
import zlib
from typing import (Any, Dict, Iterator, List, NamedTuple, Optional,
                    Sequence, TextIO, Tuple)

KEY_BYTES = 64 * 1024
PROGRESS_SECONDS = 2.0
PROBED_DRAWS = 3  # of each pass
NO_INSTANCES = "no instance is drawn"

COLUMNS = ("capture", "camera_x", "camera_y", "camera_z", "fov_y",
           "x", "y", "z", "key", "batch", "time",
           "event", "slot", "other_x", "other_y", "other_z")

Point = Tuple[float, ...]


class ExportError(Exception):
    """Stops the export, with a message for the user."""


class Skip(Exception):
    """A draw cannot be exported, for the reason given."""


class Profile(NamedTuple):
    """Where a game keeps things. The defaults are Elden Ring's.

    A buffer is found by its name or, failing that, by its register.
    Offsets and strides are in bytes.
    """

    # The main view's G-buffer pass. 0 and "" accept every draw.
    color_targets: int = 5
    pixel_shader_mark: str = "_Gbuf"

    scene_buffer: str = "cbSceneParam"
    scene_register: int = 8
    camera_offset: int = 48
    projection_y_offset: int = 276  # 1 / tan(fov_y / 2)

    # Instance i of a draw has the record index_buffer[first + i].
    first_buffer: str = "cbInstanceIdxParam"
    first_register: int = 10
    first_offset: int = 0
    index_buffer: str = "g_InstanceIndexBuffer"
    index_register: int = 25

    # A record holds a 3 x 4 matrix, and the number of a second one.
    record_buffer: str = "cbInstanceData"
    record_register: int = 4
    record_stride: int = 208
    record_matrix_offset: int = 0
    record_object_offset: int = 64
    object_buffer: str = "cbObjMatrix"
    object_register: int = 5
    object_stride: int = 48
    origin_from_object: bool = False


def load_profile(path: str) -> Profile:
    """Reads a JSON object whose members replace the defaults."""
    try:
        with open(path, encoding="utf-8-sig") as file:
            changes = json.load(file)
    except ValueError as error:
        raise ExportError(f"{path}: not JSON: {error}")
    if not isinstance(changes, dict):
        raise ExportError(f"{path}: a profile is a JSON object")
    defaults = Profile()._asdict()
    for name, value in changes.items():
        if name not in defaults:
            raise ExportError(f"{path}: no setting is named {name!r}; "
                              f"choose from {', '.join(defaults)}")
        kind = type(defaults[name])
        if type(value) is not kind or (kind is int and value < 0):
            raise ExportError(f"{path}: {name} cannot be {json.dumps(value)}; "
                              f"its default is {json.dumps(defaults[name])}")
    return Profile(**changes)


def content_key(width: int, height: int, top_mip: bytes) -> str:
    head = top_mip[:KEY_BYTES]
    return f"{width}x{height}-{zlib.crc32(head):08x}{zlib.adler32(head):08x}"


class Binding(NamedTuple):
    """A resource that a shader uses."""

    name: str
    register: int
    resource: Any
    offset: int = 0
    size: int = 0  # 0: to the end of the resource


class BindpointApi:
    """The bindings of one shader, up to RenderDoc 1.32."""

    def __init__(self, state: Any, stage: Any) -> None:
        self.state = state
        self.stage = stage
        self.shader = state.GetShaderReflection(stage)
        self.mapping = state.GetBindpointMapping(stage)

    def constants(self) -> Iterator[Binding]:
        for index, block in enumerate(self.shader.constantBlocks):
            point = self.mapping.constantBlocks[block.bindPoint]
            bound = self.state.GetConstantBuffer(self.stage, index, 0)
            yield Binding(block.name, point.bind, bound.resourceId,
                          bound.byteOffset, bound.byteSize)

    def resources(self) -> Iterator[Binding]:
        arrays = {(array.bindPoint.bindset, array.bindPoint.bind): array
                  for array in self.state.GetReadOnlyResources(self.stage)}
        for slot in self.shader.readOnlyResources:
            # Only the mapping knows whether the shader reads a slot.
            point = self.mapping.readOnlyResources[slot.bindPoint]
            array = arrays.get((point.bindset, point.bind))
            if point.used and array is not None:
                for bound in array.resources:
                    if bound.dynamicallyUsed:
                        yield Binding(slot.name, point.bind, bound.resourceId)


class DescriptorApi:
    """The bindings of one shader, from RenderDoc 1.33."""

    def __init__(self, state: Any, stage: Any) -> None:
        self.state = state
        self.stage = stage
        self.shader = state.GetShaderReflection(stage)

    @staticmethod
    def binding(name: str, register: int, used: Any) -> Binding:
        view = used.descriptor
        return Binding(name, register, view.resource, view.byteOffset,
                       view.byteSize)

    def constants(self) -> Iterator[Binding]:
        for index, block in enumerate(self.shader.constantBlocks):
            used = self.state.GetConstantBlock(self.stage, index, 0)
            yield self.binding(block.name, block.fixedBindNumber, used)

    def resources(self) -> Iterator[Binding]:
        slots = self.shader.readOnlyResources
        for used in self.state.GetReadOnlyResources(self.stage):
            if used.access.staticallyUnused:
                continue
            if used.access.index < len(slots):
                slot = slots[used.access.index]
                yield self.binding(slot.name, slot.fixedBindNumber, used)
            else:  # taken straight from a heap
                yield self.binding("", -1, used)


class Shader:
    """What one stage of the current draw uses."""

    def __init__(self, state: Any, stage: Any) -> None:
        self.code = b""
        self.constants: List[Binding] = []
        self.resources: List[Binding] = []
        reflection = state.GetShaderReflection(stage)
        if reflection is not None:
            newer = hasattr(state, "GetConstantBlock")
            self.code = bytes(reflection.rawBytes)
            api: Any = (DescriptorApi if newer else BindpointApi)(state, stage)
            self.constants = list(api.constants())
            self.resources = list(api.resources())


def find(bindings: Sequence[Binding], name: str, register: int) -> Binding:
    found = ([each for each in bindings if each.name == name] or
             [each for each in bindings if each.register == register])
    if not found:
        raise Skip(f"no buffer is named {name} or has register {register}")
    return found[0]


class Capture:
    """An open capture."""

    def __init__(self, rd: Any, controller: Any, path: str) -> None:
        self.rd = rd
        self.path = path
        self.controller = controller
        self.null = rd.ResourceId.Null()
        written = (rd.TextureCategory.ColorTarget |
                   rd.TextureCategory.DepthTarget |
                   rd.TextureCategory.ShaderReadWrite)
        # What the GPU writes to did not come from a file.
        self.textures = {texture.resourceId: texture
                         for texture in controller.GetTextures()
                         if not texture.creationFlags & written}
        self.keys: Dict[Any, str] = {}

    def draws(self, events: range) -> List[Any]:
        def walk(actions: Any) -> Iterator[Any]:
            for action in actions:
                yield action
                yield from walk(action.children)

        return [action for action in walk(self.controller.GetRootActions())
                if action.flags & self.rd.ActionFlags.Drawcall
                and action.eventId in events]

    def color_targets(self, draw: Any) -> int:
        return sum(target != self.null for target in draw.outputs)

    def check_replay(self) -> None:
        """After a GPU failure RenderDoc gives empty data, not an error."""
        if hasattr(self.controller, "GetFatalErrorStatus"):
            status = self.controller.GetFatalErrorStatus()
            if not status.OK():
                raise ExportError(f"{self.path}: the replay failed: "
                                  f"{status.Message()}")

    def seek(self, draw: Any) -> Tuple[Shader, Shader]:
        """The vertex and pixel shaders. Seeking is most of an export."""
        self.controller.SetFrameEvent(draw.eventId, False)
        self.check_replay()
        state = self.controller.GetPipelineState()
        return (Shader(state, self.rd.ShaderStage.Vertex),
                Shader(state, self.rd.ShaderStage.Pixel))

    def read(self, buffer: Binding, offset: int, size: int) -> bytes:
        # The bound range counts: shaders declare their arrays too short.
        data = b""
        if offset >= 0 and not 0 < buffer.size < offset + size:
            data = bytes(self.controller.GetBufferData(
                buffer.resource, buffer.offset + offset, size))
        if len(data) < size:
            self.check_replay()
            raise Skip(f"a read falls outside {buffer.name}")
        return data

    def unpack(self, buffer: Binding, offset: int, layout: str) -> Any:
        size = struct.calcsize(layout)
        return struct.unpack(layout, self.read(buffer, offset, size))

    def key(self, resource: Any) -> Optional[str]:
        """None for anything but a texture that may be from a file."""
        texture = self.textures.get(resource)
        if texture is not None and resource not in self.keys:
            top_mip = self.controller.GetTextureData(
                resource, self.rd.Subresource(0, 0, 0))
            if not top_mip:
                self.check_replay()
                raise ExportError(
                    f"{self.path}: RenderDoc gave no data for a texture of "
                    f"{texture.width} x {texture.height}; the GPU may have "
                    "failed or run out of memory")
            self.keys[resource] = content_key(texture.width, texture.height,
                                              top_mip)
        return self.keys.get(resource)


@contextlib.contextmanager
def open_capture(rd: Any, path: str) -> Iterator[Capture]:
    def check(result: Any) -> None:
        if not result.OK():
            raise ExportError(f"{path}: {result.Message()}")

    with contextlib.ExitStack() as stack:
        file = rd.OpenCaptureFile()
        stack.callback(file.Shutdown)
        check(file.OpenFile(path, "", None))
        result, controller = file.OpenCapture(rd.ReplayOptions(), None)
        check(result)
        stack.callback(controller.Shutdown)
        yield Capture(rd, controller, path)


class Draw:
    """One draw, read as a profile describes it."""

    TRANSLATION = "<12xf12xf12xf"  # the last column of a 3 x 4 matrix

    def __init__(self, capture: Capture, profile: Profile, draw: Any) -> None:
        self.capture = capture
        self.profile = profile
        self.batch: int = draw.numInstances
        self.vertex, self.pixel = capture.seek(draw)
        self.constants = self.vertex.constants + self.pixel.constants

    def slots(self) -> List[Tuple[str, str]]:
        """The name and content key of each texture that it samples."""
        mark = self.profile.pixel_shader_mark
        if mark.encode() not in self.pixel.code:
            raise Skip(f"the pixel shader lacks the mark {mark}")
        keys = [(slot.name, self.capture.key(slot.resource))
                for slot in self.pixel.resources]
        slots = [(name, key) for name, key in keys if key is not None]
        if not slots:
            raise Skip("no texture is sampled")
        return slots

    def camera(self) -> Point:
        """Its position, then its vertical field of view."""
        p = self.profile
        scene = find(self.constants, p.scene_buffer, p.scene_register)
        position = self.capture.unpack(scene, p.camera_offset, "<3f")
        zoom, = self.capture.unpack(scene, p.projection_y_offset, "<f")
        fov_y = math.degrees(2 * math.atan2(1, abs(zoom)))
        if not (all(map(math.isfinite, position)) and 0.1 < fov_y < 179):
            raise Skip(f"{scene.name} holds no camera at these offsets")
        return (*position, fov_y)

    def records(self) -> Sequence[int]:
        if self.batch == 0:
            raise Skip(NO_INSTANCES)
        p = self.profile
        start = find(self.constants, p.first_buffer, p.first_register)
        indices = find(self.vertex.resources, p.index_buffer, p.index_register)
        first, = self.capture.unpack(start, p.first_offset, "<i")
        return list(self.capture.unpack(indices, 4 * first,
                                        f"<{self.batch}i"))

    def record_origin(self, record: int) -> Point:
        p = self.profile
        records = find(self.constants, p.record_buffer, p.record_register)
        offset = record * p.record_stride + p.record_matrix_offset
        return tuple(self.capture.unpack(records, offset, self.TRANSLATION))

    def object_origin(self, record: int) -> Point:
        p = self.profile
        records = find(self.constants, p.record_buffer, p.record_register)
        objects = find(self.constants, p.object_buffer, p.object_register)
        number, = self.capture.unpack(
            records, record * p.record_stride + p.record_object_offset, "<i")
        return tuple(self.capture.unpack(objects, number * p.object_stride,
                                         self.TRANSLATION))

    def origins(self, record: int) -> Tuple[Point, Point]:
        """The instance's origin, and that of its other matrix, if any."""
        chosen, other = self.record_origin, self.object_origin
        if self.profile.origin_from_object:
            chosen, other = other, chosen
        origin = chosen(record)
        if not all(map(math.isfinite, origin)):
            raise Skip("an instance's origin is not a number")
        try:
            return origin, other(record)
        except Skip:
            return origin, ()


def cells(values: Point) -> List[str]:
    return [f"{value:.4f}" for value in values]


def plain(name: str) -> str:
    """A name from a capture, safe in a terminal and in a spreadsheet."""
    return "".join(c if c.isalnum() or c in "_.[]" else "_" for c in name)


def log(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def with_progress(label: str, draws: Sequence[Any]) -> Iterator[Any]:
    due = 0.0
    for done, draw in enumerate(draws):
        if time.monotonic() >= due:
            log(f"{label}: draw {done + 1} of {len(draws)}")
            due = time.monotonic() + PROGRESS_SECONDS
        yield draw


def export_rows(capture: Capture, profile: Profile, events: range,
                label: str, seconds: str) -> Iterator[List[Any]]:
    everything = capture.draws(events)
    draws = [draw for draw in everything
             if profile.color_targets in (0, capture.color_targets(draw))]
    log(f"{label}: {len(draws)} of {len(everything)} draws are in the pass")
    skipped: Dict[str, int] = collections.Counter()
    for action in with_progress(label, draws):
        try:
            if action.numInstances == 0:
                raise Skip(NO_INSTANCES)
            draw = Draw(capture, profile, action)
            slots, camera = draw.slots(), draw.camera()
            origins = [draw.origins(record) for record in draw.records()]
        except Skip as reason:
            skipped[str(reason)] += 1
            continue
        for origin, other in origins:
            for slot, key in slots:
                yield [label, *cells(camera), *cells(origin), key, draw.batch,
                       seconds, action.eventId, plain(slot),
                       *(cells(other) or ["", "", ""])]
    for why, count in skipped.items():
        log(f"{label}: skipped {count} of {len(draws)} draws: {why}")
    if sum(skipped.values()) == len(draws):
        raise ExportError(f"{label}: no draw fits the profile; see what the "
                          "capture holds with --probe, then give a --profile")


@contextlib.contextmanager
def replacing(path: str) -> Iterator[TextIO]:
    """Writes a file that appears, or replaces another, only once whole."""
    partial = f"{path}.{os.getpid()}.partial"
    try:
        with open(partial, "w", encoding="utf-8", newline="") as file:
            yield file
        os.replace(partial, path)
    finally:
        with contextlib.suppress(FileNotFoundError):
            os.remove(partial)


def export(rd: Any, options: argparse.Namespace, profile: Profile) -> None:
    with replacing(options.out) as file:
        table = csv.writer(file, lineterminator="\n")
        table.writerow(COLUMNS)
        for number, path in enumerate(options.captures):
            # The number keeps files of one name apart.
            label = f"{number + 1}_{plain(os.path.basename(path))}"
            seconds = repr(options.time[number]) if options.time else ""
            with open_capture(rd, path) as capture:
                table.writerows(export_rows(capture, profile, options.events,
                                            label, seconds))
    log(f"wrote {options.out}")


def probe_draw(capture: Capture, profile: Profile, action: Any) -> None:
    draw = Draw(capture, profile, action)
    print(f"  event {action.eventId}, instances: {draw.batch}")
    for stage, shader in (("vertex", draw.vertex), ("pixel", draw.pixel)):
        for bound in shader.constants:
            print(f"    {stage} b{bound.register} {plain(bound.name)}: "
                  f"{bound.size} bytes")
        for bound in shader.resources:
            print(f"    {stage} t{bound.register} {plain(bound.name)}: "
                  f"{capture.key(bound.resource) or 'not a file texture'}")
    try:
        print("    camera and fov_y:", *cells(draw.camera()))
        print("    first origin:", *cells(draw.origins(draw.records()[0])[0]))
        print("    slots:", len(draw.slots()))
    except Skip as reason:
        print(f"    the profile does not fit: {reason}")


def probe(capture: Capture, profile: Profile, events: range) -> None:
    """Lists each pass, and what a few of its draws bind."""
    passes: Dict[Tuple[Any, ...], List[Any]] = {}
    for draw in capture.draws(events):
        passes.setdefault((draw.depthOut, *draw.outputs), []).append(draw)
    for draws in passes.values():
        print(f"events {draws[0].eventId}-{draws[-1].eventId}, "
              f"draws: {len(draws)}, "
              f"color targets: {capture.color_targets(draws[0])}")
        for draw in draws[::math.ceil(len(draws) / PROBED_DRAWS)]:
            probe_draw(capture, profile, draw)


def event_range(text: str) -> range:
    first, last = text.split("-")
    return range(int(first), int(last) + 1)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="texsim_export.py", description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("captures", nargs="*", metavar="RDC", help="a capture of one frame")
    add("--out", default="capture.csv", help="the table (capture.csv)")
    add("--profile", metavar="JSON", help="changes to Elden Ring's profile")
    add("--events", type=event_range, default=range(2 ** 32),
        metavar="FIRST-LAST", help="only the draws between these events")
    add("--time", type=float, action="append", metavar="SECONDS",
        help="a capture's place in a trace; one for each capture")
    add("--probe", action="store_true", help="list what the captures hold")
    add("--show-profile", action="store_true", help="print the profile")
    options = parser.parse_args(arguments)
    if not options.captures and not options.show_profile:
        parser.error("name a capture")
    if options.time and len(options.time) != len(options.captures):
        parser.error("give one --time for each capture")
    special = os.path.exists(options.out) and not os.path.isfile(options.out)
    if special or options.out.lower().endswith(".rdc"):
        parser.error("--out is replaced by the table, so it cannot be "
                     "a capture, a folder or a device")
    return options


@contextlib.contextmanager
def replay_module(embedded: bool) -> Iterator[Any]:
    try:
        rd = importlib.import_module("renderdoc")
    except ImportError:
        raise ExportError("this Python lacks RenderDoc's module; "
                          "run the script inside RenderDoc (see --help)")
    with contextlib.ExitStack() as stack:
        if not embedded:
            rd.InitialiseReplay(rd.GlobalEnvironment(), [])
            stack.callback(rd.ShutdownReplay)
        yield rd


def run(options: argparse.Namespace, embedded: bool) -> None:
    profile = load_profile(options.profile) if options.profile else Profile()
    if options.show_profile:
        print(json.dumps(profile._asdict(), indent=2))
        return
    with replay_module(embedded) as rd:
        if not options.probe:
            export(rd, options, profile)
            return
        for path in options.captures:
            with open_capture(rd, path) as capture:
                probe(capture, profile, options.events)


def main(arguments: Sequence[str], embedded: bool = False) -> int:
    try:
        run(parse(arguments), embedded)
    except (ExportError, OSError) as error:
        log(f"texsim_export: error: {error}")
        return 2
    return 0


def embedded_arguments() -> List[str]:
    words = shlex.shlex(os.environ.get("TEXSIM_EXPORT", ""), posix=True)
    words.whitespace_split = True
    words.escape = words.commenters = ""  # both occur in Windows paths
    words.quotes = '"'
    return list(words)


def main_embedded() -> int:
    """RenderDoc hides our output and exit status, so a log has them."""
    with open("texsim_export.log", "w", encoding="utf-8") as file:
        with contextlib.redirect_stdout(file):
            with contextlib.redirect_stderr(file):
                try:
                    return main(embedded_arguments(), embedded=True)
                except Exception:
                    traceback.print_exc()
                    return 2


if "pyrenderdoc" in globals():
    sys.exit(main_embedded())  # exiting keeps RenderDoc's window shut
elif __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
