"""Writing files and terminal text safely."""
