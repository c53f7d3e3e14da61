"""Kinds of file: how each is opened and parsed, whatever corpus it belongs to."""
