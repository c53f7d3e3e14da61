"""Layouts of corpora, one to a file. `registry.py` lists them."""
