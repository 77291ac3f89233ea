"""Runs actions to their end, and holds whatever else spans the packages below: who may act, history, undo."""
