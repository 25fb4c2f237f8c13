"""Small games to play, and to start your own from. ``hitmask demo`` lists them.

To start a game, copy a demo's file to ``game.py``, and run ``python game.py``. ``platformer``
counts its speeds in pixels a second, so copy that one for a game that takes ``dt`` from a clock.
The others count in pixels a frame. The art is under the project's licence.

The collisions and the actors are all in that file, and use only hitmask's public names. The rest
comes from ``hitmask.demos._kit``. That package is private and may change, so copy the parts that
you keep, or use plain pygame in their place:

- For ``Demo``, ``Keys`` and ``run``, a game loop of your own.
- For ``picture``, ``image``, ``tinted`` and ``ART``, your own pictures from ``pygame.image.load``.
- For ``write``, ``pygame.font.Font``.
- For ``Demo.milliseconds``, ``pygame.Clock.get_rawtime``. It is the time to update and draw a
  frame, without showing it in the window.
- For ``Sound``, ``pygame.mixer.Sound``.
- For ``Particles``, a copy of ``_kit/particles.py``, or nothing.
"""
