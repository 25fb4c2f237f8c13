"""Draws the manual's figures in docs/media. Each coloured pixel is an answer of the library."""

import random
import runpy
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import pygame
from PIL import Image, ImageDraw, ImageFont

from hitmask import Mask, Sprite, Terrain, World

ROOT = Path(__file__).resolve().parents[1]
Point = Sequence[float]

FINE = 2  # figures are drawn this much larger, and shrunk to smooth their lines
FONT = ImageFont.load_default(14 * FINE)
TITLE, GAP = 24 * FINE, 14 * FINE
PAPER, GRID, INK = "#ffffff", "#dde1e6", "#1c2430"
BLUE, PALE, GREY, RED = "#5b9bdc", "#cbe0f5", "#7d8691", "#d92b3a"

FLAG = Mask.from_text(["#####", "#### ", "###  ", "#    ", "#    ", "#    "])


class Panel:
    """A titled window on the world, with its pixels as squares."""

    def __init__(self, title: str, view: tuple[int, int, int, int], zoom: int) -> None:
        self.left, self.top, width, height = view
        self.zoom = zoom * FINE
        self.image = Image.new("RGB", (width * self.zoom, height * self.zoom + TITLE), PAPER)
        self.pen = ImageDraw.Draw(self.image)
        self.pen.text((0, 2 * FINE), title, INK, FONT)
        self.pixels = [(self.left + x, self.top + y) for y in range(height) for x in range(width)]
        self.fill(self.pixels, PAPER)

    def at(self, point: Point) -> tuple[float, float]:
        return (point[0] - self.left) * self.zoom, (point[1] - self.top) * self.zoom + TITLE

    def fill(self, pixels: Iterable[Point], color: str) -> None:
        for x, y in pixels:
            left, top = self.at((x, y))
            self.pen.rectangle((left, top, left + self.zoom - 1, top + self.zoom - 1), color, GRID)

    def shape(self, shape: Sprite | Terrain, color: str) -> None:
        self.fill(filter(shape.contains, self.pixels), color)

    def line(self, points: Iterable[Point], color: str = INK) -> None:
        self.pen.line([*map(self.at, points)], color, 3 * FINE // 2, "curve")

    def dot(self, point: Point, color: str = RED, radius: float = 4) -> None:
        self.pen.circle(self.at(point), radius * FINE, color)


def save(name: str, rows: list[list[Panel]]) -> None:
    width, height = (side + GAP for side in rows[0][0].image.size)
    page = Image.new("RGB", (len(rows[0]) * width + GAP, len(rows) * height + GAP), PAPER)
    for y, row in enumerate(rows):
        for x, panel in enumerate(row):
            page.paste(panel.image, (GAP + x * width, GAP + y * height))
    page.reduce(FINE).save(ROOT / "docs" / "media" / f"{name}.png", optimize=True)


def written(options: dict[str, object]) -> str:
    return ", ".join(f"{key}={value!r}" for key, value in options.items()).replace("'", '"')


def snapping() -> None:
    """A number line for each rule, in tenths of a pixel, shaded by the pixel that x snaps to."""
    rows = []
    for rule in ("floor", "trunc", "round"):
        panel = Panel(written({"snap": rule}), (-33, 0, 66, 5), 11)
        panel.pen.rectangle((0, TITLE, *panel.image.size), PAPER)
        tenths: dict[int, list[int]] = {}
        for tenth in range(-30, 30):
            sprite = Sprite(Mask.rect(1, 1), ((tenth + 0.5) / 10, 0), snap=rule)
            tenths.setdefault(sprite.box.x, []).append(tenth)
        for pixel, run in tenths.items():
            corners = panel.at((run[0], 0)), panel.at((run[-1] + 1, 2.5))
            panel.pen.rectangle(corners, BLUE if pixel % 2 else PALE)
            middle = panel.at(((run[0] + run[-1] + 1) / 2, 1.25))
            panel.pen.text(middle, f"pixel {pixel}", INK, FONT, "mm")
        for x in range(-3, 4):
            panel.line([(10 * x, 2.5), (10 * x, 3.2)])
            panel.pen.text(panel.at((10 * x, 4.1)), f"x = {x}", INK, FONT, "mm")
        rows.append([panel])
    save("snapping", rows)


def pivots() -> None:
    rows = []
    for pivot in (None, "center", (0, 6)):
        rows.append([])
        for pose in ({}, {"flip_x": True}, {"angle": 90}, {"scale": 2}):
            sprite = Sprite(FLAG, pivot=pivot, **pose)
            panel = Panel(written(pose or {"pivot": pivot}), (-12, -12, 24, 24), 8)
            panel.shape(Sprite(FLAG, pivot=pivot), PALE)
            panel.shape(sprite, BLUE)
            panel.dot(sprite.position)
            rows[-1].append(panel)
    save("pivots", rows)


def footprints() -> None:
    panels = []
    for mask, scale in ((FLAG, 1.7), (Mask.rect(22, 1), 0.55)):
        for cover in ("center", "any"):
            sprite = Sprite(mask, angle=25, scale=scale, pivot="center", cover=cover)
            panel = Panel(written({"cover": cover}), (-7, -7, 14, 14), 14)
            panel.shape(sprite, BLUE)
            for x, y in panel.pixels:
                panel.dot((x + 0.5, y + 0.5), GREY, 1)
            for outline in mask.outlines():
                panel.line(map(sprite.to_world, [*outline, outline[0]]))
            panels.append(panel)
    save("footprints", [panels])


def paths() -> None:
    """A pixel is on the path if an obstacle there stops the sweep."""
    panels, dot = [], Sprite(Mask.rect(1, 1))
    for title, delta, walls in (
        ("One pixel at a time", (7, 4), []),
        ("One side is free: it passes", (5, 5), [(3, 2), (4, 1), (5, 0)]),
        ("Neither is: it stops", (5, 5), [(x, 5 - x) for x in range(6)]),
    ):
        panel, ground = Panel(title, (-1, -1, 10, 8), 26), Terrain()
        for wall in walls:
            ground.fill((*wall, 1, 1))
        hit = dot.sweep(ground, delta)
        end = hit.position if hit else delta
        panel.fill((pixel for pixel in panel.pixels if dot.sweep((*pixel, 1, 1), end)), PALE)
        panel.fill([end], BLUE)
        panel.shape(ground, GREY)
        panel.line([(0.5, 0.5), (delta[0] + 0.5, delta[1] + 0.5)])
        panel.dot((0.5, 0.5))
        panels.append(panel)
    save("paths", [panels])


def routes() -> None:
    world, rock = World(), Terrain()
    rock.fill((13, 0, 4, 20))
    world.add(rock)
    ghost, view = Sprite(Mask.circle(5), (4, 4), pivot="center"), (0, 0, 30, 26)
    navigator, panels = world.navigator(ghost, against=None, within=view), []
    for title, hole in (
        ("It does not fit where it is pale", 0),
        ("A hole that is too narrow", 4),
        ("One that is just wide enough", 5),
    ):
        rock.carve((13, 7, 4, hole))
        panel, route = Panel(title, view, 9), navigator.route(ghost.position, (26, 4)) or []
        panel.shape(Sprite(~navigator.free), PALE)
        panel.shape(rock, GREY)
        panel.shape(ghost, BLUE)
        panel.line((x + 0.5, y + 0.5) for x, y in route)
        for x, y in route:
            panel.dot((x + 0.5, y + 0.5), radius=3)
        panels.append(panel)
    save("routes", [panels])


def games() -> None:
    """A frame of each tutorial, from the manual's own code."""
    manual = runpy.run_path(str(ROOT / "tests" / "support" / "manual.py"))

    def film(page: str, name: str, inputs: list[list[object]]) -> None:
        def player(game: Any) -> Iterator[list[object]]:
            yield from inputs
            pygame.image.save(game.screen, ROOT / "docs" / "media" / f"{name}.png")

        random.seed(2)
        manual["play"](manual["finished"](page), player)

    run, jump, aim = [pygame.K_RIGHT], [pygame.K_RIGHT, pygame.K_SPACE], [(420, 150)]
    film("first-collision.md", "first-collision", [[(300, 160)]] * 150)
    film("platformer.md", "platformer-game", [run] * 75 + [jump] * 60 + [run] * 30 + [jump] * 14)
    film("top-down.md", "top-down-game", ([[*aim, "click"]] + [aim] * 5) * 30)


if __name__ == "__main__":
    for figure in (snapping, pivots, footprints, paths, routes, games):
        figure()
