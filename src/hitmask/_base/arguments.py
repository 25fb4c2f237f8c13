"""The core's argument checks and limits, under the names that the file formats import."""

from hitmask._base.messages import brief
from hitmask._core import MAX_COORDINATE, MAX_SIDE, check_size, checked_size
from hitmask._core import checked_number as real
from hitmask._core import checked_whole as whole

__all__ = ["MAX_COORDINATE", "MAX_SIDE", "brief", "check_size", "real", "size", "whole"]


def size(width: object, height: object) -> tuple[int, int]:
    return checked_size(width, height, "the mask")
