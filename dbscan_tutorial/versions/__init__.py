"""The three teaching versions: one answer, three ideas of how a cluster grows."""
