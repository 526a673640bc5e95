"""Word and Excel files. No macro or formula is run, and nothing that they link to is opened."""
