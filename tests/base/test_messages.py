import pytest

from hitmask._base.messages import brief, safe_text


@pytest.mark.parametrize(
    ("unsafe", "escaped"),
    [
        ("\x1b", r"\x1b"),
        ("\n", r"\n"),
        ("\x9b", r"\x9b"),
        ("\u202e", r"\u202e"),
        ("\u2028", r"\u2028"),
        ("\udcff", r"\udcff"),
    ],
)
def test_unsafe_characters_are_escaped_or_replaced(unsafe, escaped):
    assert safe_text(f"a{unsafe}b") == f"a{escaped}b"
    assert safe_text(f"a{unsafe}b", placeholder="?") == "a?b"


def test_accents_wide_spaces_and_icons_stay():
    text = "e\u0301 \u732b\u00a0\u3000\ue0b0\\"
    assert safe_text(text) == text


def test_a_value_is_shown_short_and_safe():
    class Loud:
        def __repr__(self):
            return "\x1b[2J\n"

    assert brief(Loud()) == r"\x1b[2J"
    assert all(len(brief(value)) < 250 for value in ("a" * 999, [[[0] * 9] * 9] * 2, 10**5000))
