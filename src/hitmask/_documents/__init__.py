"""JSON and XML files as art tools export them, for the atlas and map readers.

`read` gives a file's root `Node`, whose fields are read by type whichever syntax the file has.
`resolve` finds a file that another one names. `saved_state` is how the readers' results pickle.
`kinds` tells which reader a file is for.
"""

from hitmask._documents.node import Node
from hitmask._documents.paths import as_path, find, resolve
from hitmask._documents.syntax import looks_like_document, parse, read

__all__ = ["Node", "as_path", "find", "looks_like_document", "parse", "read", "resolve"]
