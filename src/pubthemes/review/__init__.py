"""Changing a finished analysis: edits, undo and updates; and placing papers in it."""
