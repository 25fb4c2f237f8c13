"""The map of `platformer`: painted whole, then cut into tiles and saved as Tiled would."""

import machines
import numpy as np
from paint import EARTH, STEEL, Picture, axes, blank, layered, lettered, mirrored, outlined, shaded
from scenery import turf
from solids import bush, tree

TILE, COLUMNS, ROWS = 16, 90, 14
SIZE = COLUMNS * TILE, ROWS * TILE
TILESET_COLUMNS = 12

# Everything below is in cells. This is the surface of the ground, from left to right.
SKYLINE = [
    (0, 11), (5, 11), (7, 9), (10, 9), (14, 11), (17, 11), (17, 12), (19, 12), (19, 11), (28, 11),
    (28, 6), (32, 6), (36, 8), (38, 8), (38, 12), (48, 12), (48, 8), (50, 8), (53, 11), (66, 11),
    (66, 8), (81, 8), (82, 4), (90, 4),
]  # fmt: skip
PLANKS = [(20, 9, 2), (11, 7, 3)]
RAMP = 22, 9, 6  # planks too, which rise by 1 in 2 from there
SPIKES = [(17, 11, 2), (38, 11, 10)]
TREES = [(0, 8), (7, 6), (29, 3), (66, 5), (87, 1)]
BUSHES = [(3, 10), (14, 10), (24, 10), (36, 7), (48, 7), (62, 10), (83, 3)]
GEMS = [
    (6, 8.5), (9, 8), (12, 9), (12, 6), (18, 8), (25, 6), (27, 10), (31, 5), (35, 6), (41, 7),
    (43, 4.5), (45, 7), (56.5, 10), (65, 7), (74.5, 4), (79.5, 5),
]  # fmt: skip
# A thing is placed by the middle of its bottom edge.
START, FINISH = (2.75, 11), (86.5, 4)
SIGNS = [(28.75, 6), (54, 11)]
CRATE = 61.5, 11
SEESAW, TILT = (73, 7.375), 20  # degrees
# Where each machine starts, how far it goes across and down, and the seconds of a round trip.
MACHINES = {
    "ferry": ((39.5, 8 + 7 / 16), (7, 0), 6.5),
    "press": ((57, 7.5), (0, 3.5), 2.5),
    "lift": ((80, 8 + 7 / 16), (0, -4), 4.5),
}
# Where the demo jumps when it plays itself, and where it waits for a machine to reach an end.
JUMPS = [(16.2, 10), (19.6, 10), (64.95, 10), (65.4, 9), (80.8, 3)]
WAITS = [
    ("ferry", 0, (37.2, 7, 0.2, 1)),
    ("ferry", 1, (39.5, 7, 6.5, 1)),
    ("press", 0, (55, 10, 0.2, 1)),
    ("lift", 0, (78, 7, 0.2, 1)),
    ("lift", 1, (80, 3, 0.2, 5)),
]

PLANK = """QQQQQQQQQQQQQQQQ kkkkkkknkkkkkkkQ nsnnnnnnnnbnnsnQ bbbbbnbbbbbbbbbQ QQQQQQQQQQQQQQQQ"""
SPIKE = "...W ...W ..Ws ..Ws ..Ws .Wss .Wss .Wss"
GEM = "..Ff .Fff Ffpp pppf .Ppf ..Pp ...P"
FLAG = """yY.......... sSrrrr...... sSrrrrrrrr.. sSrrYYrrrrrr sSrrYYrrrrR. sSrrrrrRRR..
          sSRRRRR..... sS.......... sS.......... sS.......... sS.......... sS..........
          sS.......... sS.........."""
SIGN = """kkkkkkkk.. nnnnnQnnk. nQQQQQQnnk nnnnnQnnb. bbbbbbbb.. ...bB..... ...nb..... ...nb.....
          ...nb..... ...nb....."""


def _spikes() -> Picture:
    spike = outlined(mirrored(SPIKE, ("Ws", "Sz"))).crop((1, 0, 9, 9))
    pair = blank((TILE, spike.height))
    for x in 0, spike.width:
        pair.paste(spike, (x, 0))
    return pair


def _ground() -> Picture:
    x, y = axes(SIZE)
    shape = y + 0.5 >= np.interp(x + 0.5, *np.transpose(SKYLINE) * TILE)
    # Cobbles that repeat with the tiles: each pixel belongs to the nearest of these centres.
    centers = np.array([(3, 2), (11, 4), (6, 9), (14, 12), (1, 13)])
    dx, dy = (
        (axis[..., None] - at + 8) % TILE - 8 for axis, at in zip((x, y), centers.T, strict=True)
    )
    gaps = np.sort(np.hypot(dx, dy * 1.2))
    lit = np.take_along_axis(dx + dy, np.hypot(dx, dy * 1.2).argmin(-1)[..., None], -1)[..., 0] < -2
    soil = np.where(gaps[..., 1] - gaps[..., 0] < 1, 0.4, 0.6 + 0.2 * lit)
    return turf(shape, soil, (*EARTH[:2], "#70462e", "#865634", EARTH[3], EARTH[4]))


def _stamped(*stamps: tuple[Picture, list[tuple[int, int]]]) -> Picture:
    layer = blank(SIZE)
    for picture, cells in stamps:
        for column, row in cells:
            layer.alpha_composite(picture, (column * TILE, row * TILE))
    return layer


def _runs(runs: list[tuple[int, int, int]]) -> list[tuple[int, int]]:
    return [(column + n, row) for column, row, length in runs for n in range(length)]


def _ramp() -> Picture:
    """Planks, sheared a column at a time."""
    layer, plank, (column, row, length) = blank(SIZE), lettered(PLANK), RAMP
    for x in range(length * TILE):
        sliver = plank.crop((x % TILE, 0, x % TILE + 1, plank.height))
        layer.paste(sliver, (column * TILE + x, row * TILE - (x + 1) // 2))
    return layer


def _scaffolds() -> Picture:
    """The posts under the ramp, the see-saw's trestle, and the rails that the machines run on."""
    x, y = axes(SIZE)
    column, row, length = RAMP
    along = x - column * TILE
    under = (along > 2 * TILE) & (along < length * TILE) & (y > row * TILE - along / 2 + 2)
    across = along % (3 * TILE) - 2.5 * TILE
    parts = [shaded(EARTH[1:4], (1 - across) / 3, under & (abs(across + 0.5) < 2), dither=0)]
    aside, down = x + 0.5 - SEESAW[0] * TILE, y - SEESAW[1] * TILE
    trestle = (down > -3) & (down < TILE) & (abs(aside) < 3 + down / 2)
    parts.append(shaded(STEEL[1:5], 0.5 - aside / 12, trestle, dither=0))
    for name, ((column, row), (dx, dy), _) in MACHINES.items():
        width, height = machines.pictures()[name].size
        left, top = column * TILE - width / 2, (row + min(dy, 0)) * TILE - height
        right, bottom = left + dx * TILE + width, top + abs(dy) * TILE + height
        if dx:
            rails = (x >= left) & (x < right) & (abs(y - top - 4.5) < 1)
        else:
            rails = (abs(x - left - 4.5) < 1) | (abs(x - right + 5.5) < 1)
            rails = rails & (y >= top - 4) & (y < bottom)
            rails |= (x >= left) & (x < right) & (abs(y - top + 4.5) < 1) & (dy > 0)
        parts.append(shaded(STEEL[1:4], 1 - (y if dx else x) % 2, rails, dither=0))
    return layered(*parts)


def _tile_layers() -> dict[str, Picture]:
    x, y = axes((TILE, TILE))
    post = shaded(EARTH[1:4], (9 - x) / 3 - 0.5 * (y == 9), abs(x - 7.5) < 2, dither=0)
    ends = [(column + n, row) for column, row, length in PLANKS for n in (0, length - 1)]
    posts = [(column, below) for column, row in ends for below in range(row, 12)]
    return {
        "scaffolds": layered(_stamped((post, posts)), _scaffolds()),
        "plants": _stamped((tree(), TREES), (bush(), BUSHES)),
        "ground": _ground(),
        "planks": layered(_stamped((lettered(PLANK), _runs(PLANKS))), _ramp()),
    }


def _things() -> tuple[Picture, list[dict]]:
    """The pictures of the map's objects side by side, and a tile for each."""
    pictures = machines.pictures() | {
        "gem": outlined(mirrored(GEM, ("Ffp", "fpP"))),
        "flag": outlined(lettered(FLAG)).crop((0, 0, 14, 15)),
        "spikes": _spikes(),
        "sign": outlined(lettered(SIGN)).crop((0, 0, 12, 11)),
    }
    widths, heights = zip(*(picture.size for picture in pictures.values()), strict=True)
    strip = blank((sum(widths), max(heights)))
    source = {"image": "things.png", "imagewidth": strip.width, "imageheight": strip.height}
    tiles = []
    for number, (kind, picture) in enumerate(pictures.items()):
        box = {"x": sum(widths[:number]), "y": 0, "width": picture.width, "height": picture.height}
        strip.paste(picture, (box["x"], 0))
        tiles.append({"id": number, "type": kind} | source | box)
    return strip, tiles


def _area(kind: str, *cells: float, **fields: object) -> dict:
    """A rectangle, from its column, row, width and height."""
    box = dict(zip(("x", "y", "width", "height"), (round(n * TILE) for n in cells), strict=True))
    return {"name": "", "type": kind, "rotation": 0, "visible": True} | box | fields


def _properties(**values: float) -> list[dict]:
    return [{"name": name, "type": "float", "value": value} for name, value in values.items()]


def _object_layers(tiles: list[dict], first_gid: int) -> dict[str, list[dict]]:
    def thing(kind: str, cell: tuple[float, float], **fields: object) -> dict:
        (tile,) = (tile for tile in tiles if tile["type"] == kind)
        size = tile["width"] / TILE, tile["height"] / TILE
        return _area(kind, *cell, *size, gid=first_gid + tile["id"], **fields)

    things = [thing("sign", START, name="start"), thing("flag", FINISH)]
    things += [thing("sign", cell) for cell in SIGNS]
    things += [thing("spikes", (column + 0.5, row + 1)) for column, row in _runs(SPIKES)]
    things += [thing("gem", (column + 0.5, row + 0.75)) for column, row in GEMS]
    movers = [
        thing(
            kind, cell, name=kind, properties=_properties(dx=dx * TILE, dy=dy * TILE, period=time)
        )
        for kind, (cell, (dx, dy), time) in MACHINES.items()
    ]
    # A hint to wait has the name of its machine as its class.
    hints = [_area("jump", *cell, 1, 1) for cell in JUMPS]
    hints += [_area(name, *box, properties=_properties(end=end)) for name, end, box in WAITS]
    return {
        "walls": [_area("wall", column, -ROWS, 1, 2 * ROWS) for column in (-1, COLUMNS)],
        "things": things,
        "machines": [*movers, thing("seesaw", SEESAW, name="seesaw", rotation=-TILT)],
        "actors": [thing("crate", CRATE, name="crate")],
        "hints": hints,
    }


def export() -> tuple[Picture, Picture, dict]:
    """The pictures of the tiles and of the objects, and the map."""
    tiles = [blank((TILE, TILE))]

    def number(tile: Picture) -> int:
        if tile not in tiles:
            tiles.append(tile)
        index = tiles.index(tile)
        return len(things) + index if index else 0

    def cut(layer: Picture) -> list[int]:
        corners = [(x, y) for y in range(0, SIZE[1], TILE) for x in range(0, SIZE[0], TILE)]
        return [number(layer.crop((x, y, x + TILE, y + TILE))) for x, y in corners]

    strip, things = _things()
    groups = _object_layers(things, first_gid=1)
    everything = [item for group in groups.values() for item in group]
    for serial, item in enumerate(everything, 1):
        item["id"] = serial
    objects = {"type": "objectgroup", "draworder": "topdown"}
    layers = [
        {"type": "tilelayer", "name": name, "width": COLUMNS, "height": ROWS, "data": cut(layer)}
        for name, layer in _tile_layers().items()
    ] + [
        objects | {"name": name, "objects": group, "visible": name != "hints"}
        for name, group in groups.items()
    ]
    common = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    rows = -(-(len(tiles) - 1) // TILESET_COLUMNS)
    sheet = blank((TILESET_COLUMNS * TILE, rows * TILE))
    for index, tile in enumerate(tiles[1:]):
        sheet.paste(tile, (index % TILESET_COLUMNS * TILE, index // TILESET_COLUMNS * TILE))
    cell = {"tilewidth": TILE, "tileheight": TILE}
    tileset = cell | {
        "firstgid": len(things) + 1,
        "name": "hills",
        "image": "tiles.png",
        "imagewidth": sheet.width,
        "imageheight": sheet.height,
        "margin": 0,
        "spacing": 0,
        "columns": TILESET_COLUMNS,
        "tilecount": TILESET_COLUMNS * rows,
    }
    collection = {
        "firstgid": 1,
        "name": "things",
        "objectalignment": "bottom",
        "tilewidth": max(tile["width"] for tile in things),
        "tileheight": strip.height,
        "columns": 0,
        "tilecount": len(things),
        "tiles": things,
    }
    hills = cell | {
        "type": "map",
        "version": "1.10",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": COLUMNS,
        "height": ROWS,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(everything) + 1,
        "tilesets": [collection, tileset],
        "layers": [{"id": n} | common | layer for n, layer in enumerate(layers, 1)],
    }
    return sheet, strip, hills
