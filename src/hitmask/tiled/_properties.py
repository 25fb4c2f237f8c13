"""The custom properties of a map, layer, tile or object, with the defaults of their classes."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, Literal

from hitmask._base.errors import Error, FormatError
from hitmask._documents import Node
from hitmask._documents.syntax import MAX_DEPTH
from hitmask.tiled._budget import MAX_DEFAULTS, Budget

# What a class may be given to, in the words of a project's `useAs`.
_Use = Literal["map", "layer", "tile", "object", "property"]
Properties = dict[str, Any]


@dataclass(frozen=True)
class Labels:
    """What `where` is given."""

    type: str
    properties: Properties
    tile_id: int | None = None
    tileset: str | None = None


def read_type(owner: Node) -> str:
    """What the editor calls the class. Tiled 1.9 alone saves it under that name."""
    return owner.text("type", "") or owner.text("class", "")


class Classes:
    """The classes of a map's project, which `find` looks for when a class is first met."""

    def __init__(self, find: Callable[[], list[Node]] = list) -> None:
        self._find = find
        # These results are shared, so copy them for a user.
        self.members = cache(self._members)
        self.defaults = cache(lambda name, use: _Reader(self).filled({}, name, use))
        self.inherited = cache(self._inherited)

    @cached_property
    def project(self) -> tuple[list[Node], str]:
        """Its types, or else why they cannot be known."""
        try:
            return self._find(), ""
        except (Error, OSError) as error:
            return [], str(error)

    def prepare(self, tile: Node) -> None:
        """Find the project now if a tile may need it, since the files may be gone by then."""
        with suppress(Error):
            if read_type(tile) or "objectgroup" in tile:
                _ = self.project
            self.inherited(tile)

    def _members(self, name: str, use: _Use) -> list[Node]:
        types, fault = self.project if name else ([], "")
        if fault:
            raise FormatError(f"{fault}; mend or remove it, as it may define the class {name!r}")
        for each in types:
            # Before Tiled 1.9, a class could only be the value of a property.
            uses = each.fields.get("useAs", ["property"])
            if each.text("name", "") == name and isinstance(uses, list) and use in uses:
                return each.children("members")
        return []

    def stored(self, owner: Node) -> Properties:
        """The properties that a node has in its file, each with all of its members."""
        return _Reader(self).entries(owner, "properties") if "properties" in owner else {}

    def properties(
        self, owner: Node, name: str, use: _Use, inherited: Properties | None = None
    ) -> Properties:
        """Those, over what the node inherits, and that over the defaults of its class."""
        shared = self.defaults(name, use) | (inherited or {})
        return dict(plain_copy(shared) | self.stored(owner)) if shared else self.stored(owner)

    def _inherited(self, *givers: Node) -> tuple[str, Properties]:
        """The class and properties that some templates and a tile give. The first has its way."""
        pairs = [pair for giver in reversed(givers) for pair in self.stored(giver).items()]
        return next(filter(None, map(read_type, givers)), ""), dict(pairs)


class _Reader:
    """Reads one set of properties. Classes within classes could make it grow without end."""

    def __init__(self, classes: Classes) -> None:
        self._classes = classes
        self._defaults = Budget(MAX_DEFAULTS, "class defaults in one set of properties")
        self._depth = 0

    def entries(self, owner: Node, field: str) -> Properties:
        if isinstance(ready := owner.fields.get(field), dict):
            return dict(plain_copy(ready))
        return {entry.text("name"): self._value(entry) for entry in owner.children(field)}

    def filled(self, stored: Properties, name: str, use: _Use = "property") -> Properties:
        """Add the members of a class that are not stored, at every level."""
        self._depth += 1
        for member in self._classes.members(name, use):
            if self._depth > MAX_DEPTH:
                raise member.error(f"classes are nested in a loop, or more than {MAX_DEPTH} deep")
            self._defaults.spend(1 + count_values(member.fields.get("value")), member)
            if (key := member.text("name")) not in stored:
                stored[key] = self._value(member)
            elif isinstance(stored[key], dict):
                self.filled(stored[key], _class_of(member))
        self._depth -= 1
        return stored

    def _value(self, entry: Node) -> Any:
        match entry.text("type", "string"):
            case "int" | "object":
                return entry.integer("value", 0)
            case "float":
                return entry.number("value", 0)
            case "bool":
                return entry.flag("value", False)
            case "list":
                return [self._value(item) for item in entry.children("value")]
            case "class" if "members" in entry:
                return self.filled(self.entries(entry, "members"), _class_of(entry))
            case "class":
                value = self._member(entry.fields.get("value", {}), entry)
                return self.filled(value, _class_of(entry)) if isinstance(value, dict) else value
        return plain_copy(entry.fields.get("value", ""))

    def _member(self, value: Any, entry: Node) -> Any:
        """In JSON the members of a class are ready values, but the items of a list are typed."""
        if isinstance(value, dict):
            return {key: self._member(item, entry) for key, item in value.items()}
        if not isinstance(value, list):
            return value
        return [
            self._value(Node(entry.path, entry.place, item))
            if isinstance(item, dict) and "value" in item
            else plain_copy(item)
            for item in value
        ]


def _class_of(entry: Node) -> str:
    """The class of a value. Maps and projects spell the field differently."""
    return entry.text("propertytype", "") or entry.text("propertyType", "")


def plain_copy(value: Any) -> Any:
    """A copy in built-in types, so that no two objects share a value that can change."""
    if isinstance(value, dict):
        return {key: plain_copy(item) for key, item in value.items()}
    return [plain_copy(item) for item in value] if isinstance(value, list) else value


def count_values(value: Any) -> int:
    """How many values lie within a class, a list or a set of properties."""
    if not (value and isinstance(value, (dict, list))):
        return 0
    return len(value) + sum(map(count_values, value.values() if isinstance(value, dict) else value))
