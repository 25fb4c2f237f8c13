"""The room that a mask takes, by which the readers of files limit their work."""

# A mask's rows are whole words of this many pixels, and terrain is kept in squares of this side.
WORD = 64


def whole_words(pixels: int) -> int:
    return -(-pixels // WORD) * WORD


def mask_cost(width: int, height: int) -> int:
    """The pixels that a mask of this size takes up: a narrow row costs a whole word."""
    return whole_words(width) * height
