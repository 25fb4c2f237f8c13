"""What `debug`, the pygame overlay and the command line share for drawing shapes."""
