"""Under Pyodide, a test skips at the point where it first uses something that is not there."""

import builtins
import os
import subprocess
import threading

import pytest
from PIL import Image, ImageFont, features

LIBRARIES = {"pygame", "scipy"}  # which tests import freely, and PyPI has no such wheels of


class Absent:
    """Can be imported from and subclassed. Only a call skips, so a file's other tests run."""

    def __init__(self, what):
        self._what = what

    def __call__(self, *args, **kwargs):
        pytest.skip(f"this Pyodide has no {self._what}", allow_module_level=True)

    def __getattr__(self, name):
        if name.startswith("_") or name == "pytestmark":
            raise AttributeError(name)
        return self

    def __mro_entries__(self, bases):
        return (type("Absent", (), {"__new__": self}),)


def skip_what_is_absent():
    subprocess.Popen.__init__ = Absent("processes")
    threading.Thread.start = Absent("threads")
    os.mkfifo = Absent("named pipes")
    if not features.check("freetype2"):
        ImageFont.FreeTypeFont.__init__ = Absent("fonts in Pillow")
    Image.init()
    for codec, name in ("jpg", "JPEG"), ("webp", "WEBP"):
        if not features.check(codec):
            Image.SAVE[name] = Image.SAVE_ALL[name] = Absent(f"{name} in Pillow")
    real_import = builtins.__import__

    # Nothing goes into sys.modules, where hitmask looks for the engines that are in use.
    def lenient_import(name, globals=None, *args, **kwargs):
        try:
            return real_import(name, globals, *args, **kwargs)
        except ModuleNotFoundError as error:
            if error.name not in LIBRARIES or globals is None:
                raise
            library = Absent(error.name)
        return library() if globals.get("__name__", "").startswith("hitmask") else library

    builtins.__import__ = lenient_import
