"""The pickled state of what the readers give: sheets, levels and their parts.

The state is an object's attributes, the user's own included, with the format version among them.
State without a version comes from the first release, and counts as version 0. Users keep pickles,
so to change what is saved, raise `VERSION` and go on accepting every older one.
"""

from collections.abc import Iterable
from typing import Any

from hitmask._base.errors import FormatError
from hitmask._base.messages import brief, safe_text

VERSION = 2
VERSION_KEY = "_hitmask_version"


def save(instance: object, *, without: Iterable[str] = (), **replaced: object) -> Any:
    """The result of ``__getstate__``, with some attributes left out and some replaced."""
    attributes, slots = _split(object.__getstate__(instance))
    saved = {key: value for key, value in (attributes or {}).items() if key not in without}
    saved |= replaced | {VERSION_KEY: VERSION}
    return (saved, slots) if slots else saved


def restore(instance: object, state: object, **required: type) -> int:
    """Set the saved attributes, check the `required` ones' types, and give the format version."""
    attributes, slots = _split(state)
    if attributes is None and slots:
        attributes = {}
    if not isinstance(attributes, dict) or not isinstance(slots or {}, dict):
        raise damaged(instance, "it has no attributes")
    version = attributes.get(VERSION_KEY, 0)
    if type(version) is not int or not 0 <= version <= VERSION:
        raise FormatError(
            f"the saved {type(instance).__name__} has format version {brief(version)}, and this "
            f"release of hitmask reads up to version {VERSION}; a newer release may open it"
        )
    for name, expected in required.items():
        if name not in attributes or not isinstance(attributes[name], expected):
            raise damaged(instance, f"{name!r} is missing or of the wrong type")
    vars(instance).update(attributes)
    vars(instance).pop(VERSION_KEY, None)
    for name, value in (slots or {}).items():
        setattr(instance, name, value)
    return version


def damaged(instance: object, problem: object) -> FormatError:
    return FormatError(f"the saved {type(instance).__name__} is damaged: {safe_text(problem)}")


def _split(state: object) -> tuple[Any, Any]:
    """The attributes and slots. Python pairs them only for a subclass that has slots."""
    return state if isinstance(state, tuple) and len(state) == 2 else (state, None)
