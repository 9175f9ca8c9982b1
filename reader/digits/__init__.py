"""Numbers on displays, meters, doors and notes."""
