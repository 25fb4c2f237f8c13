"""Pickling and copying sprites and worlds, whose contents can lead back to them.

Such an object is first made without its contents, which then follow beside the state of a
subclass. So cycles work, and a subclass's own ``__getstate__`` sees and loses nothing of ours.
Users' pickles name `set_state`, so it must stay where it is.
"""

from __future__ import annotations

import copy
from typing import Any

from hitmask._base.errors import FormatError


def reduced(instance: Any, restore: Any, arguments: Any, contents: Any) -> tuple[Any, ...]:
    """The result of ``__reduce__``."""
    return restore, arguments, (contents, instance.__getstate__()), None, None, set_state


def set_state(instance: Any, state: Any) -> None:
    """Give an object its contents, and then its own state as `pickle` would."""
    if type(state) is not tuple or len(state) != 2:
        raise FormatError(f"the saved {type(instance).__name__} is damaged: it has no contents")
    contents, own = state
    instance._hitmask_restore(contents)
    if own is not None:
        _set_own_state(instance, own)


def duplicate(instance: Any, memo: dict[int, Any] | None) -> Any:
    """A deep copy, or with no `memo` a shallow one. `copy` cannot use a state setter itself."""
    parts: list[Any] = [*instance.__reduce_ex__(4), None, None, None, None]
    make, arguments, state, _, _, setter = parts[:6]
    twin = make(*(arguments if memo is None else copy.deepcopy(arguments, memo)))
    if memo is not None:
        memo[id(instance)] = twin
        state = copy.deepcopy(state, memo)
    if state is not None:
        (setter or _set_own_state)(twin, state)
    return twin


def _set_own_state(instance: Any, state: Any) -> None:
    if hasattr(instance, "__setstate__"):
        instance.__setstate__(state)
        return
    attributes, slots = state if isinstance(state, tuple) else (state, None)
    if attributes:
        vars(instance).update(attributes)
    for name, value in (slots or {}).items():
        setattr(instance, name, value)
