"""The custom properties of a map, layer, tile or object."""

from typing import Any

from hitmask._documents import Node


def read_type(owner: Node) -> str:
    """What the editor calls the class. Tiled 1.9 alone saves it under that name."""
    return owner.text("type", "") or owner.text("class", "")


def read_properties(owner: Node, field: str = "properties") -> dict[str, Any]:
    if isinstance(ready := owner.fields.get(field), dict):
        return dict(_plain(ready))
    return {entry.text("name"): _value(entry) for entry in owner.children(field)}


def _value(entry: Node) -> Any:
    match entry.text("type", "string"):
        case "int" | "object":
            return entry.integer("value", 0)
        case "float":
            return entry.number("value", 0)
        case "bool":
            return entry.flag("value", False)
        case "list":
            return [_value(item) for item in entry.children("value")]
        case "class" if "members" in entry:
            return read_properties(entry, "members")
    return _plain(entry.fields.get("value", ""))


def _plain(value: Any) -> Any:
    """A copy in built-in types, so that no two objects share a value that can change."""
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return [_plain(item) for item in value] if isinstance(value, list) else value
