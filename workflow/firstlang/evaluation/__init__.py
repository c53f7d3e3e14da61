"""Scores, and checks on them."""
