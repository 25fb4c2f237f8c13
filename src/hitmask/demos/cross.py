"""Two text sprites in the terminal, which collide only where their characters meet.

Each is a ``TextSprite``, drawn on a ``hitmask.terminal.Screen``.
"""

import argparse
import sys

from hitmask.terminal import Screen
from hitmask.text import TextSprite, pixel_level_collision

CROSS = [
    "y   y",
    " y y ",
    "  y  ",
    " y y ",
    "y   y",
]
PLUS = [
    "  z  ",
    "  z  ",
    "zzzzz",
    "  z  ",
    "  z  ",
]
MOVES = {
    "2": (0, 1),
    "8": (0, -1),
    "4": (-1, 0),
    "6": (1, 0),
    "down": (0, 1),
    "up": (0, -1),
    "left": (-1, 0),
    "right": (1, 0),
}
KEYS = "Move the plus onto the cross: arrows or 2 8 4 6.  q quits."
MESSAGE = "Pixel-level collision has been detected!"


def draw(screen: Screen, cross: TextSprite, plus: TextSprite) -> None:
    colliding = pixel_level_collision(cross, plus)
    screen.clear()
    screen.write(KEYS, (0, screen.size[1] - 1))
    screen.draw(cross, color="bright_yellow")
    screen.draw(plus, color="bright_red" if colliding else "bright_cyan")
    if colliding:
        screen.write(MESSAGE, (0, 0), color="bright_red")
    screen.show()


def main(argv: list[str]) -> int:
    summary = (__doc__ or "").partition("\n")[0]
    argparse.ArgumentParser("hitmask demo cross", description=summary, epilog=KEYS).parse_args(argv)
    cross = TextSprite(20.9, 8.3, 5, 5, CROSS)
    plus = TextSprite(30.9, 17.9, 5, 5, PLUS)
    with Screen() as screen:
        while True:
            draw(screen, cross, plus)
            key = screen.wait_key()
            if key in ("q", "Q", "escape"):
                return 0
            if key in MOVES:
                dx, dy = MOVES[key]
                plus.position = plus.x + dx, plus.y + dy


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1:]))
