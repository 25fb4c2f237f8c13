"""JSON and XML files as art tools export them, for the atlas and map readers.

`read` gives a file's root `Node`, whose fields are read by type whichever syntax the file has.
`resolve` finds a file that another one names. `saved_state` is how the readers' results pickle.
"""

from hitmask._documents.limits import MAX_DEPTH, quoted
from hitmask._documents.node import Node, shown
from hitmask._documents.paths import as_path, find, resolve
from hitmask._documents.syntax import looks_like_document, parse, read

__all__ = [
    "MAX_DEPTH",
    "Node",
    "as_path",
    "find",
    "looks_like_document",
    "parse",
    "quoted",
    "read",
    "resolve",
    "shown",
]
