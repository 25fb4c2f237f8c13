"""The tags and slices of a JSON atlas that Aseprite exported.

They count the frames of their own file, whatever was exported. But a sheet can hold several files,
a run of frames for each layer or grid cell, or only some frames, and it does not say which. So the
names of the frames must show it. Either `whole` finds that they are one whole file in order, or
`files` reads Aseprite's default names and `owners` deals the tags and slices to those files.
Whatever is left in doubt, `export` refuses with the cure.
"""
