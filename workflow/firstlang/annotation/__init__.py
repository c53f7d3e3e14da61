"""The slow steps that some patterns need first, such as tagging. Each treats every text on its own."""
