"""Aseprite's own files, ``.aseprite`` and ``.ase``.

The format is specified in ``docs/ase-file-specs.md`` of Aseprite's repository. `parse` gives a
`Document` whose pixels are still compressed, and a `Renderer` draws its frames.
"""

from hitmask._images.aseprite.document import Document, Layer
from hitmask._images.aseprite.parsing import is_aseprite, parse
from hitmask._images.aseprite.rendering import Renderer

__all__ = ["Document", "Layer", "Renderer", "is_aseprite", "parse"]
