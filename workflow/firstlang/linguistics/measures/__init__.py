"""Rates and shares of things that a linguist has a name for."""
