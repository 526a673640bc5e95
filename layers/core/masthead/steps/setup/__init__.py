"""Making a panel the curator's own: its members for their field, and its voice from their past issues."""
