"""Steps that choose, combine and weigh features."""
