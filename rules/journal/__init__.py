"""What is done with the journal of past acts: undo, history and erasure."""
