"""Names of people, places and peoples: finding them, and masking them."""
