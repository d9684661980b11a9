"""A second transcription of the splat shaders' formulas, which shares no code with the C ones.

It prints the digests and the order cases that forza_shader_test.c expects.
"""

import struct

MASK = 2**64 - 1
LOW = 0x55555555


class F(float):
    """A float32: every operation rounds."""

    def __new__(cls, value):
        return super().__new__(cls, struct.unpack("f", struct.pack("f", value))[0])

    def __add__(self, other):
        return F(float(self) + other)

    def __sub__(self, other):
        return F(float(self) - other)

    def __mul__(self, other):
        return F(float(self) * other)

    def __truediv__(self, other):
        return F(float(self) / other)


ONE, PER_BYTE = F(1), F(0.003921568859368563)
P, K1, K2 = F(0.7320428490638733), F(3.7319400310516357), F(1.3660402297973633)


def mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 & MASK
    x = (x ^ x >> 27) * 0x94D049BB133111EB & MASK
    return x ^ x >> 31


def bits(what, layer, x, y):
    return mix(what << 24 | layer << 16 | y << 8 | x)


def unit(*place):
    return F((bits(*place) >> 40) / 2**24)


def channels(word):
    return [F(word >> 8 * c & 255) for c in range(3)]


def source(layer, x, y):
    first, second = (channels(bits(1, layer, i, 0)) for i in (2 * (8 * y + x), 16 * y + 2 * x + 1))
    return first, second, bits(2, layer, x, y) & 0xFFFFFFFF


def texels_of(layer, x, y):
    first, second, s = source(layer, x, y)
    ts = [F((0, 3, 1, 2)[s >> 2 * k & 3]) * F(0.0013071896973997355) for k in range(16)]
    return [[t * (b - a) + a * PER_BYTE for a, b in zip(first, second)] for t in ts]


def bilinear(v, fx, fy):
    bot, top = fx * (v[3] - v[2]) + v[2], fx * (v[1] - v[0]) + v[0]
    return fy * (bot - top) + top


def total(values):
    return sum(values[1:], values[0])


def shares(n, k, x, y):
    w = [max(unit(3, i, x, y) - 0.25, F(0)) for i in range(n)]
    w[0] = max(w[0], F(1e-6))
    hs = total([F(1 + i / 8) * w[i] for i in range(n)]) * max(w) / total(w) * k
    h = [unit(4, i, x, y) * hs + w[i] for i in range(n)]
    b = [max(F(0), hi - (max(h) - (ONE - k) * max(w))) for hi in h]
    return [ONE / total(b) * bi for bi in b]


def blend(n, k, x, y):
    nb = [shares(n, k, x + (c & 1), y + (c >> 1)) for c in range(4)]
    layers = [texels_of(i, x, y) for i in range(n)]
    out = []
    for t in range(16):
        fx, fy = F((t % 4 + 0.5) / 4), F((t // 4 + 0.5) / 4)
        wt = [bilinear([corner[i] for corner in nb], fx, fy) for i in range(n)]
        out.append([total([wt[i] * layers[i][t][c] for i in range(n)]) for c in range(3)])
    return out


def overlay(a, m, light_by_map, dark_by_map):
    if a > P:
        return ONE - ((ONE - m) * K1 * (ONE - a) if light_by_map else (ONE - a) * K1 * (ONE - m))
    return m * K2 * a if dark_by_map else a * K2 * m


def overlay_byte(byte, m):
    if byte / 255 > P:
        return ONE - (ONE - m) * (K1 - byte * F(0.014635059982538223))
    return m * F(0.005357021000236273) * byte


def rgb565(v):
    return round(v[0] * 31) << 11 | round(v[1] * 63) << 5 | round(v[2] * 31)


def fit(texels, diagonal):
    hi, lo = ([pick(t[c] for t in texels) for c in range(3)] for pick in (max, min))
    mid = [(a + b) * 0.5 for a, b in zip(hi, lo)]
    for c in (1, 2):
        if diagonal and total([(t[0] - mid[0]) * (t[c] - mid[c]) for t in texels]) < 0:
            hi[c], lo[c] = lo[c], hi[c]
    hi, lo = ([a - (a - b) / 16 for a, b in zip(*ends)] for ends in ((hi, lo), (lo, hi)))
    d = [b - a for a, b in zip(hi, lo)]
    selectors = 0
    for k, t in enumerate(texels):
        along = total([(t[c] - hi[c]) * d[c] for c in range(3)])
        selectors |= (0, 2, 3, 1)[round(along * 3 / total([v * v for v in d]))] << 2 * k
    return hi, lo, selectors


def ordered(hi, lo, selectors):
    c0, c1 = rgb565(hi), rgb565(lo)
    if c0 < c1:
        return c1 | c0 << 16, selectors ^ LOW
    return c0 | c1 << 16, selectors if c0 > c1 else 0


def block(n, mode, diagonal, k, x, y):
    m = [[unit(5, c, x + (i & 1), y + (i >> 1)) for i in range(4)] for c in range(3)]
    if mode == 0 and n == 1:
        *ends, s = source(0, x, y)
        return ordered(*([overlay_byte(e[c], m[c][0]) for c in range(3)] for e in ends), s)
    texels = texels_of(0, x, y) if n == 1 else blend(n, k, x, y)
    if mode == 0:
        *ends, s = fit(texels, diagonal)
        return ordered(*([overlay(e[c], m[c][0], True, True) for c in range(3)] for e in ends), s)
    for i, t in enumerate(texels):
        for c in range(3):
            if mode == 1:
                at = unit(6, c, 4 * x + i % 4, 4 * y + i // 4)
                t[c] = overlay(t[c], at, n == 1, n == 1 and c > 0)
            else:
                at = bilinear(m[c], F(0.33333334) * (i % 4), F(0.33333334) * (i // 4))
                t[c] = overlay(t[c], at, False, False)
    hi, lo, s = fit(texels, diagonal)
    return rgb565(hi) | rgb565(lo) << 16, s if rgb565(lo) < rgb565(hi) else 0


def digest(n, mode):
    value = 0
    for i in range(64):
        colours, selectors = block(n, mode, n != 3, F(0.875 if n % 2 == 0 else 0), i % 8, i // 8)
        value = mix(value ^ (colours | selectors << 32))
    return value


def order_case(light):
    """A byte and a modulate value for which the two orders round to different five-bit levels."""
    for byte in range(187, 255) if light else range(100, 186):
        a = F(byte) * PER_BYTE
        for level in range(2, 30):
            edge = (level + 0.5) / 31
            exact = 1 - (1 - edge) / (K1 * (1 - a)) if light else edge / (a * K2)
            for m in (F(exact + step * 2**-25) for step in range(-4, 5)):
                levels = [round(overlay(a, m, by_map, by_map) * 31) for by_map in (False, True)]
                if 0 < m < 1 and levels[0] != levels[1]:
                    return byte, float(m).hex(), levels


if __name__ == "__main__":
    for layers in range(1, 9):
        print("{%s}," % ", ".join("0x%016X" % digest(layers, mode) for mode in range(3)))
    print(order_case(False), order_case(True))
