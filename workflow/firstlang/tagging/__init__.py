"""Tags from Stanza, or from the user's CoNLL-U."""
