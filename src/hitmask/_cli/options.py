"""The grammar of the command line."""

from __future__ import annotations

import argparse
import math
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

import hitmask
from hitmask._base.errors import Error
from hitmask._cli import notes
from hitmask._cli.output import say


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise Error(f"{message} (see {self.prog} --help)")


def parse(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = _Parser(
        "hitmask",
        description="Pixel-perfect sprite collision.",
        epilog=notes.ALL_COMMANDS,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action="store_true", help="show the version and the kernel in use"
    )
    commands = parser.add_subparsers(title="commands", dest="command", metavar="COMMAND")
    for name, add_options, summary in (
        ("check", _check, "say whether and where two images collide"),
        (
            "show",
            _show,
            "draw the solid pixels of an image, sprite sheet, folder, map or BSAVE file",
        ),
        ("mask", _mask, "save an image's collision mask or AND mask as PNG or BSAVE"),
        ("demo", _demo, "play a demo, or list them"),
    ):
        description = f"{summary[0].upper()}{summary[1:]}."
        command = commands.add_parser(
            name, help=summary, description=description, formatter_class=parser.formatter_class
        )
        add_options(command)
    options = parser.parse_args(argv)
    if options.version:
        say(f"hitmask {hitmask.__version__} ({hitmask.kernel} kernel)")
        parser.exit()
    if options.command is None:
        parser.error(f"give a command: {', '.join(commands.choices)}")
    return options


def _check(parser: argparse.ArgumentParser) -> None:
    parser.epilog = notes.CHECK
    add = parser.add_argument
    add("a", type=Path, metavar="A", help="an image, with its top-left at (0, 0)")
    add("b", type=Path, metavar="B", help="the image to place against it")
    add("--json", action="store_true", help="print the answer as JSON")
    add("--picture", type=_png, metavar="OUT.png", help="also draw the answer")
    add = parser.add_argument_group(
        "the pose of B, which is flipped, then scaled, then turned"
    ).add_argument
    add(
        "--at",
        nargs=2,
        type=_number,
        default=(0, 0),
        metavar=("X", "Y"),
        help="where its top-left or pivot goes; y points down (default: 0 0)",
    )
    add("--angle", type=_number, default=0, metavar="DEGREES", help="turn it counter-clockwise")
    add("--scale", type=_scale, default=1, metavar="S", help="enlarge it by S, or by SX,SY")
    add("--flip", choices=("x", "y", "xy"), help="mirror it: x swaps left and right")
    add(
        "--pivot",
        type=_pivot,
        metavar="P",
        help="its point that stays put: X,Y or a name, as midbottom (default: the top-left). "
        "Write a negative one as --pivot=-4,2",
    )
    add(
        "--cover",
        choices=("center", "any"),
        default="center",
        help="take the pixels whose centre it covers (the default), or any that it enters, "
        "so that thin lines stay whole",
    )
    _mask_options(parser)


def _show(parser: argparse.ArgumentParser) -> None:
    parser.epilog = notes.SHOW
    add = parser.add_argument
    add("file", type=Path, metavar="FILE", help="its content tells its kind; or a folder of frames")
    add("--picture", type=_png, metavar="OUT.png", help="draw to a file, not to the terminal")
    add("--image", type=Path, metavar="FILE", help="an atlas's image, if it names the wrong one")
    add(
        "--layer",
        action="append",
        metavar="NAME",
        help="a layer of a map or an Aseprite file; may be repeated (default: the visible ones)",
    )
    add("--shapes", action="store_true", help="use a map's collision shapes, not its tiles' pixels")
    _mask_options(parser)


def _mask(parser: argparse.ArgumentParser) -> None:
    parser.epilog = notes.MASK
    add = parser.add_argument
    add("source", type=Path, metavar="IN", help="an image, or with --screen a BSAVE file")
    add("target", type=Path, metavar="OUT", help="PNG if it ends in .png, or else BSAVE")
    add(
        "--and",
        action="store_true",
        dest="and_mask",
        help="save the AND mask: all bits set where the image is clear, and 0 where it is solid",
    )
    _mask_options(parser)


def _demo(parser: argparse.ArgumentParser) -> None:
    parser.epilog = notes.DEMO
    add = parser.add_argument
    add("name", nargs="?", metavar="NAME", help="leave it out for the list")
    add("arguments", nargs=argparse.REMAINDER, help="the demo's own options, such as --help")


def _mask_options(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("which pixels are solid").add_argument
    add(
        "--threshold",
        type=_threshold,
        default=0,
        metavar="N",
        help="those with alpha above N, from 0 to 255 (default: 0; pygame's is 127)",
    )
    add(
        "--colorkey",
        type=_colorkey,
        metavar="KEY",
        help="but not this colour: corner (the top-left's), a name, ff00ff, R,G,B or an index",
    )
    add(
        "--screen",
        type=int,
        metavar="N",
        help="the QBasic SCREEN of a BSAVE file: 1, 2, 7, 8, 9, 11, 12 or 13. "
        "Its colour 0 is clear, unless --colorkey gives another number or corner",
    )


def _expected(what: str, text: str) -> argparse.ArgumentTypeError:
    return argparse.ArgumentTypeError(f"expected {what}, not {text!r}")


def _number(text: str) -> float:
    try:
        if math.isfinite(number := float(text)):
            return number
    except ValueError:
        pass
    raise _expected("a finite number", text)


def _pair(text: str, what: str) -> tuple[float, float]:
    try:
        x, y = map(_number, text.split(","))
    except (ValueError, argparse.ArgumentTypeError):
        raise _expected(what, text) from None
    return x, y


def _scale(text: str) -> float | tuple[float, float]:
    return _pair(text, "one number or SX,SY") if "," in text else _number(text)


def _pivot(text: str) -> str | tuple[float, float]:
    return text if text.isalpha() else _pair(text, "a name such as center, or X,Y")


def _threshold(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 3 and int(text) <= 255):
        raise _expected("a whole number from 0 to 255", text)
    return int(text)


def _colorkey(text: str) -> object:
    from hitmask._images.keys import parse_key  # It loads Pillow, which --help can do without.

    try:
        if len(text) == 6 and set(text.lower()) <= set("0123456789abcdef"):
            return parse_key(f"#{text}")  # A shell would take the # for a comment.
        if text.isdecimal():
            return parse_key(int(text))
        if text[:1].isdecimal():
            return parse_key([int(part) for part in text.split(",")])
        return parse_key(text)
    except ValueError:
        raise _expected("corner, a colour's name, RRGGBB, R,G,B or 0 to 255", text) from None


def _png(text: str) -> Path:
    if not text.lower().endswith(".png"):
        raise _expected("a name that ends in .png", text)
    return Path(text)
