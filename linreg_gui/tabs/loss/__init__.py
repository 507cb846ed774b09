"""Loss & decision: the best prediction depends on what mistakes cost."""

VIEWS = ("decision", "training")
