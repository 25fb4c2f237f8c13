"""What a player does in a game seen from the side: slopes, stairs and ledges."""

from __future__ import annotations

import math

from hitmask.arcade._player import STEEPEST, Player


class PlatformPlayer(Player):
    """She walks up and down slopes and over low stairs, and hangs from nothing."""

    _is_standing = False
    _low: float | None = None  # where a climb counts from: as in arcade, the last frame's height

    def _move_y(self, down: float, across: float) -> bool:
        body, goal = self._body, self._body.y + down
        start, stopped, slid = body.y, self._go(0, down), False
        if stopped and down < 0:
            stopped = not self._slips_past(min(goal - body.y, -1))
        elif stopped:
            fall = max(goal - body.y, 1)
            slid = self._slides_off(fall, across) or self._slips_past(fall)
            stopped = not slid
        self._is_standing = stopped and down > 0
        self._low = None if slid else max(start, body.y - abs(across))
        return stopped

    def _move_x(self, across: float) -> bool:
        body, start = self._body, self._body.position
        if self._is_standing and self._near.roughness and self._walks(across):
            return False
        body.position = start
        if not self._go(across, 0):
            return False
        # As in arcade, she gets onto anything that is no higher than her speed.
        stop, body.position = body.position, start
        if self._low is not None and self._climbs(across, self._low - abs(across)):
            return False
        body.position = stop
        return True

    def _walks(self, across: float) -> bool:
        """Along the ground, unless that is blocked, or would pull her down round a ledge."""
        body, world, rough = self._body, self._near.world, self._near.roughness
        y, step = body.y, max(rough, int(abs(across)))
        if not world.walk(body, (across, 0), against=None, step=step, nudge=0).velocity[0]:
            return False
        box = body.box
        below_middle = box.center[0], box.bottom, 1, STEEPEST * box.width / 2 + rough + 1
        return body.y <= y or bool(world.overlapping(below_middle))

    def _climbs(self, across: float, top: float) -> bool:
        """Up to a height, across, and down again. False if she does not get all the way across."""
        y = self._body.y
        self._go(0, min(0, top - y))
        if self._go(across, 0):
            return False
        self._go(0, y - self._body.y)
        return True

    def _slips_past(self, down: float) -> bool:
        """Whether she gets past what is only a bump in a wall's art, or a slope too steep."""
        body, y, rough = self._body, self._body.y, self._near.roughness
        if not rough:
            return False
        move = self._near.world.walk(body, (0, down), against=None, step=rough, nudge=rough)
        return (body.y - y) * down > 0 and not move.on_floor

    def _slides_off(self, fall: float, across: float) -> bool:
        """A hit box slants from the hands to the feet, and on that she would hang from a ledge.

        She slides off instead, unless she is walking off it anyway, or is heading for it and can
        climb on.
        """
        body = self._body
        x, y = body.position
        if self._shape.is_box or not (ledge := self._ledge_beside_feet()):
            return False
        if ledge * across < 0:
            return False
        if across:
            run = ledge + math.copysign(1, ledge)
            can_climb = self._climbs(run, y - abs(run))
            body.position = x, y
            if can_climb:
                return False
        for _ in range(body.mask.width):
            if self._go(-math.copysign(1, ledge), 0) or not self._go(0, y + fall - body.y):
                break
            if not (ledge := self._ledge_beside_feet()):
                break
        if body.y == y:
            body.x = x
        return body.y > y

    def _ledge_beside_feet(self) -> int:
        """How far right of her feet she rests on something, or 0 if there is ground under them."""
        body, world = self._body, self._near.world
        box, (first, last) = body.box, self._shape.sole
        if world.overlapping((box.x + first, box.bottom, last - first + 1, 1)):
            return 0
        if not (hit := world.sweep(body, (0, 1))):
            return 0
        x, y = hit.point
        foot = min(max(x, box.x + first), box.x + last)
        drop = max(STEEPEST * abs(x - foot) - (box.bottom - y), 0) + max(self._near.roughness, 2)
        return 0 if world.overlapping((foot, box.bottom - 1, 1, drop + 1)) else x - foot
