"""What each rule runs: read its inputs, call the library, write its outputs."""
