"""The custom properties of a map, layer, tile or object."""

from typing import Any

from hitmask._documents import Node


def read_type(owner: Node) -> str:
    """What the editor calls the class. Tiled 1.9 alone saves it under that name."""
    return owner.text("type", "") or owner.text("class", "")


def read_properties(owner: Node, field: str = "properties") -> dict[str, Any]:
    if isinstance(ready := owner.fields.get(field), dict):
        return dict(plain_copy(ready))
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
        case "class":
            return _member(entry.fields.get("value", ""), entry)
    return plain_copy(entry.fields.get("value", ""))


def _member(value: Any, entry: Node) -> Any:
    """In JSON the members of a class are ready values, but the items of a list are typed."""
    if isinstance(value, dict):
        return {key: _member(item, entry) for key, item in value.items()}
    if not isinstance(value, list):
        return value
    return [
        _value(Node(entry.path, entry.place, item))
        if isinstance(item, dict) and "value" in item
        else plain_copy(item)
        for item in value
    ]


def plain_copy(value: Any) -> Any:
    """A copy in built-in types, so that no two objects share a value that can change."""
    if isinstance(value, dict):
        return {key: plain_copy(item) for key, item in value.items()}
    return [plain_copy(item) for item in value] if isinstance(value, list) else value


def count_values(value: Any) -> int:
    """How many values lie within a class, a list or a set of properties."""
    if not isinstance(value, dict | list):
        return 0
    return len(value) + sum(map(count_values, value.values() if isinstance(value, dict) else value))
