"""Conversions that `_core` loads when it first needs them: arrays, text and notebooks."""
