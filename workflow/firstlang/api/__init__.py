"""firstlang in a notebook. The package itself offers these names."""
