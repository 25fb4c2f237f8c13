"""What every other module builds on: errors, limits, `Rect`, types and the text of messages."""
