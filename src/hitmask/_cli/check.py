"""``hitmask check``: whether and where two images collide."""

from __future__ import annotations

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from hitmask import debug
from hitmask._cli.files import read_pictures, refuse_overwrite, save_png, single_picture
from hitmask._cli.output import counted, say
from hitmask._core import Sprite

_EDGES = ("topmost", "bottommost", "leftmost", "rightmost")


def run(options: Namespace) -> int:
    first, second = (
        single_picture(read_pictures(path, options), path, "check")
        for path in (options.a, options.b)
    )
    refuse_overwrite(options.picture)
    flips = options.flip or ""
    a = Sprite(first.mask)
    b = Sprite(
        second.mask,
        options.at,
        angle=options.angle,
        scale=options.scale,
        flip_x="x" in flips,
        flip_y="y" in flips,
        pivot=options.pivot,
        cover=options.cover,
    )
    answer = _answer(a, b)
    if options.picture:
        shapes = {f"A: {options.a.name}": a, f"B: {options.b.name}": b}
        images = first.art_for(a) | second.art_for(b)
        save_png(options.picture, debug.picture(shapes, images=images))
    if options.json:
        print(json.dumps(answer))
    else:
        say(*_report(answer, options))
    return 0 if answer["collides"] else 1


def _answer(a: Sprite, b: Sprite) -> dict[str, Any]:
    """The same keys for a hit and a miss, so that a script need not test for them."""
    contact = b.contact(a)
    return {
        "collides": contact is not None,
        "area": contact.area if contact else 0,
        "point": contact and contact.point,
        "centroid": contact and contact.centroid,
        "bounds": contact and contact.bounds,
        "extremes": contact and {edge: getattr(contact, edge) for edge in _EDGES},
        "normal": contact and contact.normal,
        "separation": b.separation(a),
        "distance": b.distance(a) if a.bounds and b.bounds else None,
        "box_overlap": b.box.intersection(a.box),
    }


def _report(answer: dict[str, Any], options: Namespace) -> Iterator[str]:
    x, y = options.at
    verb = "collides" if answer["collides"] else "does not collide"
    yield f"{options.b} at ({x:z.12g}, {y:z.12g}) {verb} with {options.a}"
    rows = {}
    if answer["collides"]:
        dx, dy = answer["normal"]
        rows = {
            "area": counted(answer["area"], "pixel"),
            "point": answer["point"],
            **answer["extremes"],
            "normal": f"({dx:z.3f}, {dy:z.3f}), from A towards B",
            "separation": f"moving B by {answer['separation']} would free it",
        }
    else:
        box = answer["box_overlap"]
        rows["boxes"] = f"overlap by {box.width}x{box.height}" if box else "do not overlap"
        if answer["distance"] is not None:
            rows["distance"] = f"{answer['distance']:,.2f} between the nearest solid pixels"
    if options.picture:
        rows["picture"] = options.picture
    yield from (f"  {name:<12}{value}" for name, value in rows.items())
