#!/usr/bin/env python3
"""Paints assets/tiles.png. Tiled needs its tiles in a file, so they are not made in setup."""
import pathlib
import struct
import zlib

SIDE = 16


def turf(surface):
    """Earth under grass, whose top in column x is at row surface(x)."""
    def color(x, y):
        depth = y - surface(x)
        if depth < 0:
            return None
        if depth < 1:
            return 0x8EE070
        if depth < 3 + (x * 5 % 7 < 3):
            return 0x4CAE4F
        if depth < 5:
            return 0x2E7040
        return 0x6A4A38 if (x * 7 + y * y * 3 + x * y) % 19 == 0 else 0x523A30
    return color


def plank(x, y):
    if y > 4:
        return None
    if y == 2 and x in (2, 13) or x == 15 and y > 0:
        return 0x7A5230
    return [0xF0C888, 0xCE9A5A, 0xCE9A5A, 0xB07C44, 0x54382A][y]


def roof(surface):
    def color(x, y):
        depth = y - surface(x)
        if depth < 0:
            return None
        if depth < 2:
            return 0xE8ECF4
        return 0x4A5572 if y % 4 == 3 or (x + y // 4 * 4) % 8 == 0 else 0x5F6C8C
    return color


def net(x, y):
    return 0x9AA6C0 if (x + y) % 4 == 0 and x % 2 == 0 or (x % 4, y % 4) in ((1, 1), (3, 3)) else None


def post(x, y):
    return [0xFFFFFF, 0xC0C8DC][x - 14] if x > 13 else net(x, y)


TILES = [turf(lambda x: 0), turf(lambda x: -16), turf(lambda x: 15 - x // 2),
         turf(lambda x: 7 - x // 2), turf(lambda x: -1 - x // 2), plank, roof(lambda x: x),
         roof(lambda x: x - 16), net, post]


def chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


rows = b""
for row in range(SIDE):
    colors = [tile(column, row) for tile in TILES for column in range(SIDE)]
    rows += b"\0" + b"".join(struct.pack(">I", 0 if c is None else c << 8 | 255) for c in colors)
header = struct.pack(">IIBBBBB", SIDE * len(TILES), SIDE, 8, 6, 0, 0, 0)
(pathlib.Path(__file__).parent / "assets" / "tiles.png").write_bytes(
    b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9))
    + chunk(b"IEND", b""))
