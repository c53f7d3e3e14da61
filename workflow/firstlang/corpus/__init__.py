"""From any layout to one checked table of texts, and its folds."""
