"""Making, showing, changing, healing and rewarding adventurers."""
