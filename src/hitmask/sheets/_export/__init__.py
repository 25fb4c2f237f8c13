"""The tags and slices of a JSON atlas that Aseprite exported.

They count the frames of their own file, whatever was exported. But a sheet can hold several files,
a run of frames for each layer or grid cell, or only some frames, and it does not say which.
`whole`, `names` and `runs` tell that from the frames' names, and `owners` which file each tag and
slice came from. What those leave in doubt, `export` withholds with the reason.
"""
