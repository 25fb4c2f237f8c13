"""A wrong call of a constructor names the class."""

import pytest

import hitmask
from hitmask import Batch, Mask, Sprite, Terrain, World

DOT = Mask.rect(1, 1)
CLASSES = [getattr(hitmask, name) for name in hitmask.__all__ if name[0].isupper()]
NATIVE = [kind for kind in CLASSES if not issubclass(kind, tuple | Exception)]
WRONG_CALLS = [
    (Sprite, (), {}),
    (Sprite, (DOT, (0, 0), 90), {}),
    (Sprite, (DOT,), {"rotation": 90}),
    (Sprite, (DOT,), {"mask": DOT}),
    (Terrain, (DOT,), {}),
    (Terrain, (), {"size": 1}),
    (World, (), {"layers": ["walls"]}),
]
WRONG_BATCHES = [
    (Batch, (DOT,), {}),
    (Batch, (DOT, [], None, 90), {}),
    (Batch, (DOT, []), {"angle": 90}),
    (Batch, (DOT, []), {"masks": DOT}),
]


@pytest.mark.parametrize("kind", NATIVE)
def test_every_class_is_named(kind):
    with pytest.raises(TypeError, match=rf"\b{kind.__name__}\b") as caught:
        kind(DOT, [], unknown=1)
    assert "init__" not in str(caught.value)


@pytest.mark.parametrize(("kind", "args", "keywords"), WRONG_CALLS + WRONG_BATCHES)
def test_a_direct_call(kind, args, keywords):
    for call in kind, kind.__call__:
        with pytest.raises(TypeError, match=rf"^{kind.__name__}\(\) (takes|got) "):
            call(*args, **keywords)


@pytest.mark.parametrize(("kind", "args", "keywords"), WRONG_CALLS)
def test_a_call_through_a_subclass(kind, args, keywords):
    class Plain(kind):
        pass

    class Forwarding(kind):
        def __init__(self, *args, **keywords):
            super().__init__(*args, **keywords)

    for subclass in Plain, Forwarding:
        with pytest.raises(TypeError, match=rf"^{kind.__name__}\(\) (takes|got) "):
            subclass(*args, **keywords)


@pytest.mark.parametrize("args", [(), ("mine",), ("f() fails",), ("\ud800(",), (1, 2)])
def test_a_users_own_error_passes_through(args):
    error = TypeError(*args)

    def masks():
        raise error
        yield

    with pytest.raises(TypeError) as caught:
        Batch(masks(), [])
    assert caught.value is error
