"""The command line of a window demo."""

import argparse
import sys
from functools import partial
from pathlib import Path
from typing import NoReturn

from hitmask.demos._kit.demo import COMMON_CONTROLS, RATE, Demo
from hitmask.demos._kit.recording import GIF_RATE, film, save_gif
from hitmask.demos._kit.window import play

_DEFAULT_SECONDS = 5


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """One line, without the usage."""
        self.exit(2, f"{self.prog}: error: {message}\n")


def run(game: type[Demo], argv: list[str]) -> int:
    """Play in a window, or let the demo play itself, and give the exit status."""
    title = f"hitmask demo {game.__name__.lower()}"
    options = _parser(game, title).parse_args(argv)
    demo = game(options.seed, options.fps if game.timed else RATE)
    if options.record:
        save_gif(film(demo, options.frames or _DEFAULT_SECONDS * demo.fps), options.record)
    elif options.frames:
        for _ in range(options.frames):
            demo.step()
            demo.render()
    else:
        play(demo, title)
    return 0


def _parser(game: type[Demo], title: str) -> argparse.ArgumentParser:
    parser = _Parser(
        title,
        description=(sys.modules[game.__module__].__doc__ or "").partition("\n")[0],
        epilog=f"{game.controls}, {COMMON_CONTROLS}. W, A, S and D also work as arrows.",
    )
    parser.add_argument(
        "--frames",
        type=_count,
        metavar="N",
        help="play itself for N frames, with no window or sound",
    )
    parser.add_argument(
        "--record",
        type=_gif,
        metavar="OUT.gif",
        help=f"save that as a GIF of {GIF_RATE} pictures a second "
        f"({_DEFAULT_SECONDS} seconds without --frames)",
    )
    parser.add_argument(
        "--seed",
        type=int,
        default=0,
        metavar="N",
        help="the same seed gives the same game (default 0)",
    )
    if game.timed:
        parser.add_argument(
            "--fps",
            type=partial(_count, least=GIF_RATE),
            default=RATE,
            metavar="N",
            help=f"frames a second, from {GIF_RATE} up; in a window, the most (default {RATE})",
        )
    return parser


def _count(text: str, least: int = 1) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"must be a whole number of {least} or more, not {text!r}")
    return int(text)


def _gif(text: str) -> Path:
    """Refuse a wrong path now, and not after the whole recording."""
    path = Path(text)
    if path.suffix.lower() != ".gif":
        raise argparse.ArgumentTypeError(f"must name a .gif file, not {text!r}")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r}")
    return path
