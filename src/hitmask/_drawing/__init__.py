"""What `debug`, `raster`, the pygame overlay and the command line share for drawing."""
