"""Typed access to the fields of a JSON object or an XML element.

Unversioned pickles of levels name `Node` and `JsonObject` in this module, and set their slots.
"""

import math
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from hitmask._base.errors import FormatError, LimitError
from hitmask._base.messages import brief, safe_text
from hitmask._core import MAX_COORDINATE, limit_text

_FLAGS = {"true": True, "1": True, "false": False, "0": False}


class JsonObject(dict[str, Any]):
    """A JSON object that also keeps its repeated keys, which a plain ``dict`` would lose."""

    __slots__ = ("pairs",)

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs: Iterable[tuple[str, Any]] = pairs


class Node:
    """A JSON object or an XML element that knows where it stands in which file.

    A field is a member of the object or an attribute of the element; ``null`` counts as absent.
    A field that is read without a default is required. Where a field holds objects, they may be
    nodes already, each with a place of its own.
    """

    __slots__ = ("content", "elements", "fields", "path", "place", "tag")

    def __init__(self, path: Path, place: str, fields: dict[str, Any], tag: str = "") -> None:
        self.path = path
        self.place = place
        self.fields = fields
        # These three are empty in JSON.
        self.tag = tag
        self.elements: list[Node] = []
        self.content = ""

    @property
    def is_xml(self) -> bool:
        return bool(self.tag)

    @property
    def where(self) -> str:
        """The file and the place in it, such as ``a.json, frames[3]``."""
        return safe_text(f"{self.path}, {self.place}" if self.place else self.path)

    def error(self, problem: str) -> FormatError:
        """An error, for the caller to raise, that says where the problem is."""
        return FormatError(f"{self.where}: {safe_text(problem)}")

    def __contains__(self, key: str) -> bool:
        return self.fields.get(key) is not None

    def text(self, key: str, default: str | None = None) -> str:
        if (value := self.fields.get(key)) is None and default is not None:
            return default
        if not isinstance(value, str):
            raise self._wrong(key, "text")
        return value

    def choice(self, key: str, choices: Collection[str], default: str | None = None) -> str:
        """One of some words. Empty text counts as absent."""
        if (word := self.text(key, default) or default) is None or word not in choices:
            raise self._wrong(key, f"one of {', '.join(filter(None, choices))}")
        return word

    def number(self, key: str, default: float | None = None) -> float:
        """A finite number, which may be written as text."""
        if (value := self.fields.get(key)) is None and default is not None:
            return float(default)
        try:
            number = float(value)  # type: ignore[arg-type]
        except (TypeError, ValueError, OverflowError):
            raise self._wrong(key, "a number") from None
        if isinstance(value, bool) or not math.isfinite(number):
            raise self._wrong(key, "a finite number")
        return number

    def coordinate(self, key: str, default: float | None = None) -> float:
        """A position or length in pixels: small enough that no sum or product of them overflows."""
        if abs(number := self.number(key, default)) > MAX_COORDINATE:
            problem = f"must be within {limit_text(MAX_COORDINATE)} of zero, not {number:g}"
            raise LimitError(f"{self.where}: {key!r} {problem}")
        return number

    def integer(self, key: str, default: int | None = None, *, minimum: int | None = None) -> int:
        """A whole number, which may be written as text or as ``3.0``."""
        if (number := self.number(key, default)) % 1:
            raise self._wrong(key, "a whole number")
        if minimum is not None and number < minimum:
            raise self._wrong(key, f"at least {minimum}")
        return int(number)

    def flag(self, key: str, default: bool | None = None) -> bool:
        """True or false, which may be written as text or as 1 or 0."""
        if (value := self.fields.get(key)) is None and default is not None:
            return default
        if (word := str(value).strip().lower()) not in _FLAGS:
            raise self._wrong(key, "true or false")
        return _FLAGS[word]

    def optional_child(self, key: str) -> "Node | None":
        """The object in that field, or the first element with that tag, if there is one."""
        for element in self.elements:
            if element.tag == key:
                return element
        return None if self.tag or key not in self else self._nested(self.fields[key], key)

    def child(self, key: str) -> "Node":
        """The object in that field, or the first element with that tag."""
        if (child := self.optional_child(key)) is None:
            raise self.error(f"<{key}> is missing" if self.is_xml else f"{key!r} is missing")
        return child

    def children(self, key: str) -> list["Node"]:
        """The objects listed in that field, or the elements with that tag. There may be none."""
        if self.tag:
            return [each for each in self.elements if each.tag == key] if self.elements else []
        if (items := self.fields.get(key)) is None:
            return []
        if not isinstance(items, list):
            raise self._wrong(key, "a list")
        if set(map(type, items)) <= {Node}:
            return list(items)
        return [self._nested(item, f"{key}[{index}]") for index, item in enumerate(items)]

    def members(self, key: str) -> list[tuple[str, "Node"]]:
        """The names and objects inside the JSON object in that field, repeated names included."""
        if not isinstance(items := self.fields.get(key), JsonObject):
            raise self._wrong(key, "an object")
        return [(name, self._nested(item, f"{key}[{name!r}]")) for name, item in items.pairs]

    def _wrong(self, key: str, expected: str) -> FormatError:
        if key not in self:
            return self.error(f"{key!r} is missing")
        return self.error(f"{key!r} must be {expected}, not {brief(self.fields[key])}")

    def _nested(self, value: object, step: str) -> "Node":
        if isinstance(value, Node):
            return value
        if not isinstance(value, dict):
            raise self.error(f"{step} must be an object, not {brief(value)}")
        return Node(self.path, f"{self.place}.{step}" if self.place else step, value)
