"""Maps from the Tiled editor, as terrain, sprites and pictures.

``load`` reads a map. ``Level.terrain`` turns its layers into ground, ``Level.to_image`` draws them,
and ``Level.objects`` and ``Level.tiles`` give sprites.
"""

from hitmask.tiled._layer import Layer
from hitmask.tiled._level import Level, load
from hitmask.tiled._object import MapObject

__all__ = ["Layer", "Level", "MapObject", "load"]

Layer.__module__ = Level.__module__ = MapObject.__module__ = load.__module__ = __name__
