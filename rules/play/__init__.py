"""What spans the other packages: who may act, and undo."""
