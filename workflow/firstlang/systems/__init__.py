"""Patterns, selection steps and a learner, put together."""
