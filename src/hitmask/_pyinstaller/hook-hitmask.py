"""The modules that the native module imports."""

hiddenimports = [
    "PIL.Image",
    "copy",
    "hitmask._base.arguments",
    "hitmask._convert.arrays",
    "hitmask._base.errors",
    "hitmask._images",
    "hitmask._convert.notebook",
    "hitmask._pickling",
    "hitmask._base.rect",
    "hitmask._convert.text",
    "math",
    "numpy",
]
