"""What each L1's writers do differently."""
