"""Export and import: everything in the table, to one file and back."""
