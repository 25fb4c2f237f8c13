"""Moving a player among walls, in the order of arcade's engines: turn, up or down, then sideways.

Arguments and results are in arcade's terms. The body and the world are in ours: y runs down.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import TypeAlias

import arcade
from arcade import BasicSprite

from hitmask._core import MAX_COORDINATE, Hit, Mask, Sprite, checked_vector
from hitmask.arcade._compat import collider, reader
from hitmask.arcade._hit_box import BodyShape, form_of, shape_of
from hitmask.arcade._neighborhood import Neighborhood
from hitmask.arcade._shapes import to_terrain

Lists: TypeAlias = Sequence[Iterable[BasicSprite]]

STEEPEST = math.tan(math.radians(50))  # as for `World.walk`


class Player:
    """As it is, this is for a game seen from above."""

    def __init__(self) -> None:
        # Its position is its bottom-left corner, so that against a wall it is exactly flush.
        self._body = Sprite(Mask.rect(1, 1), pivot="bottomleft", snap="round")
        self._shape = BodyShape(self._body.mask, 0, 0, (0, 0))
        self._form: object = None
        self._start = self._body.position
        self._near = Neighborhood()

    def touches(self, sprite: arcade.Sprite, lists: Lists, drop: float) -> bool:
        """Whether its hit box would be on a pixel of the lists, if it were `drop` lower."""
        if not self._follow(sprite):
            return False
        return bool(self._touching(sprite, lists, 0, drop))

    def is_on_ladder(self, sprite: arcade.Sprite, ladders: Lists) -> bool:
        """On a pixel of one, or between its rails: a small player fits between the rungs."""
        if not self._follow(sprite):
            return False
        left, top, width, height = self._body.box
        for each in collider.near_rect(left + width / 2, -top - height / 2, width, height, ladders):
            ladder = reader.posed(each, "each of ladders", 0)
            reach = ladder.box.width
            sides = ((x, top, reach, height) for x in (left - reach, left + width))
            if each is not sprite and (
                ladder.overlaps(self._body) or all(map(ladder.overlaps, sides))
            ):
                return True
        return False

    def move(self, sprite: arcade.Sprite, walls: Lists) -> list[BasicSprite]:
        """Move by the sprite's velocity, and list the walls that it has run into."""
        dx, dy = checked_vector((sprite.change_x, sprite.change_y), "the player's velocity")
        turned_into = self._turn(sprite, walls) if sprite.change_angle else []
        if not self._follow(sprite) or not self._gather(sprite, walls, dx, dy):
            sprite.position = sprite.center_x + dx, sprite.center_y + dy
            return turned_into
        self._free(sprite, walls)
        hits = []
        if self._move_y(-dy, dx):
            hits = self._touching(sprite, walls, 0, -math.copysign(1, dy))
            sprite.change_y = min(0.0, getattr(hits[0], "change_y", 0.0)) if hits else 0.0
        if dx:
            if self._move_x(dx):
                hits += self._touching(sprite, walls, math.copysign(1, dx), 0)
        elif dy < 0:
            self._ride(sprite, walls, hits)
        self._put_back(sprite)
        return list(dict.fromkeys(hits + turned_into))

    def _move_y(self, down: float, across: float) -> bool:
        """Says whether it was stopped. `across` is the move that is to follow."""
        return self._slide(0, down)

    def _move_x(self, across: float) -> bool:
        return self._slide(across, 0)

    def _slide(self, dx: float, dy: float) -> bool:
        """Along one axis. Art has bumps and slants that a hit box has not, and it slips past."""
        body, near = self._body, self._near
        x, y = body.position
        if not self._go(dx, dy):
            return False
        if near.roughness or not self._shape.is_box:
            stop = body.position
            rest = (x + dx - stop[0], 0) if dx else (0, y + dy - stop[1])
            if near.world.glide(body, rest, against=None, nudge=near.roughness).position != stop:
                return abs(body.x - stop[0] if dx else body.y - stop[1]) < 1e-9
        return True

    def _go(self, dx: float, dy: float) -> bool:
        """Straight along one axis, up to a wall and flush with it. Says whether it was stopped."""
        body, (x, y) = self._body, self._body.position
        lane = y if dx else x

        def sweep_along(lane: float) -> Hit | None:
            # The body is on the nearest pixel, but arcade's boxes meet at any fraction of one.
            body.position = (x, lane) if dx else (lane, y)
            way = (_beyond(x, dx) - x, 0) if dx else (0, _beyond(y, dy) - y)
            return self._near.world.sweep(body, way)

        hit = sweep_along(lane)
        if lane % 1 and not self._near.roughness and self._shape.is_box:
            # So among boxes she is in two lanes, unless one of them just fits through a gap.
            own, aside = _lanes(lane)
            other = sweep_along(own + aside)
            meets_other = other and not other.started_inside
            if hit and other and meets_other:
                hit = min(hit, other, key=attrgetter("distance"))
            elif meets_other and not sweep_along(own - 2 * aside):
                hit = other
            elif hit and not other and sweep_along(own + 3 * aside):
                hit, lane = None, own + aside
        end = (x + dx, y + dy) if hit is None else hit.position
        body.position = (end[0], lane) if dx else (lane, end[1])
        return hit is not None

    def _follow(self, sprite: arcade.Sprite) -> bool:
        """Put the body where the hit box is. False if it has fallen out of the world."""
        if (form := form_of(sprite.hit_box)) != self._form:
            self._shape = shape_of(sprite.hit_box)
            self._form, self._body.mask = form, self._shape.mask
        x, y = sprite.position
        if abs(x) > MAX_COORDINATE // 2 or abs(y) > MAX_COORDINATE // 2:
            return False
        self._start = self._body.position = x + self._shape.left, -(y + self._shape.bottom)
        return True

    def _put_back(self, sprite: arcade.Sprite) -> None:
        """An axis that has not moved keeps its very number."""
        (x, y), (left, bottom) = sprite.position, self._body.position
        sprite.position = (
            x if left == self._start[0] else left - self._shape.left,
            y if bottom == self._start[1] else -bottom - self._shape.bottom,
        )

    def _gather(self, sprite: arcade.Sprite, walls: Lists, dx: float, dy: float) -> bool:
        """Find the walls that such a move could meet. False if there are none."""
        (left, bottom), (width, height) = self._body.position, self._shape.mask.size
        across, up = abs(dx) + 2, abs(dy) + STEEPEST * abs(dx) + 2
        way = left - across, bottom - height - up, width + 2 * across, height + 2 * up
        self._near.gather(way, walls, sprite)
        return bool(self._near)

    def _touching(
        self, sprite: arcade.Sprite, lists: Lists, right: float, down: float
    ) -> list[BasicSprite]:
        """The sprites of the lists that it would be on after a step."""
        body, (x, y) = self._body, self._body.position

        def touched_at(*position: float) -> list[BasicSprite]:
            body.position = position
            try:
                return collider.touching(body, lists, sprite)
            finally:
                body.position = x, y

        found = touched_at(x + right, y + down)
        if not found and down and x % 1 and self._shape.is_box:
            lane = sum(_lanes(x))  # She may be standing on less than half a pixel.
            found = [each for each in touched_at(lane, y + down) if each not in touched_at(lane, y)]
        return found

    def _turn(self, sprite: arcade.Sprite, walls: Lists) -> list[BasicSprite]:
        """Turn, unless there is no room even a little to the side. Lists what is in the way."""
        before = sprite.angle
        sprite.angle += sprite.change_angle
        if not self._follow(sprite) or not (hits := self._touching(sprite, walls, 0, 0)):
            return []
        if self._step_out(sprite, walls):
            self._put_back(sprite)
        else:
            sprite.angle = before
        return hits

    def _step_out(self, sprite: arcade.Sprite, walls: Lists) -> bool:
        """Take the movers' way out, which is short and passes no wall. False if there is none."""
        self._gather(sprite, walls, *self._shape.mask.size)
        return not self._near.world.move(self._body, (0, 0), against=None).stuck

    def _free(self, sprite: arcade.Sprite, walls: Lists) -> None:
        """As in arcade, a player who starts inside walls gets out however deep she is."""
        body = self._body
        if not self._near.world.overlapping(body):
            return
        reach = max(body.mask.size)
        if not self._step_out(sprite, walls):
            while True:
                x, y = body.box.center
                near = collider.near_rect(x, -y, 4 * reach, 4 * reach, walls)
                dx, dy = body.separation(to_terrain(s for s in near if s is not sprite)) or (0, 0)
                if max(abs(dx), abs(dy)) <= reach:
                    break
                reach *= 2
            body.position = round(body.x) + dx, round(body.y) + dy
        self._gather(sprite, walls, sprite.change_x, sprite.change_y)

    def _ride(self, sprite: arcade.Sprite, walls: Lists, floors: list[BasicSprite]) -> None:
        """One who stands still goes along with a floor that has a sideways speed."""
        for floor in floors:
            if speed := getattr(floor, "change_x", 0):
                self._gather(sprite, walls, speed, 0)
                self._go(speed, 0)
                return


def _lanes(place: float) -> tuple[int, int]:
    """The pixel that ``snap="round"`` takes, and the step from there towards `place`."""
    own = int(place + math.copysign(0.5, place))
    return own, 1 if place > own else -1


def _beyond(start: float, length: float) -> float:
    """The first whole number at or past the end of a move."""
    end = round(start + length, 9)
    return start if not length else math.ceil(end) if length > 0 else math.floor(end)
