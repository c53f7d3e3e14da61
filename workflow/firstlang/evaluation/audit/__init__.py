"""Checks on what a score really measures."""
