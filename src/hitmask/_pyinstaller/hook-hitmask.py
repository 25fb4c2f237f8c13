"""The modules that the native module imports."""

hiddenimports = [
    "PIL",
    "collections.abc",
    "copy",
    "hitmask._base.conversions",
    "hitmask._base.errors",
    "hitmask._base.messages",
    "hitmask._base.rect",
    "hitmask._convert.arrays",
    "hitmask._convert.notebook",
    "hitmask._convert.text",
    "hitmask._images",
    "hitmask._pickling",
    "hitmask._surfaces",
    "itertools",
    "math",
    "numpy",
]
