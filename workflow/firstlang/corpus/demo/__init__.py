"""The synthetic corpus that runs when no other is named."""
