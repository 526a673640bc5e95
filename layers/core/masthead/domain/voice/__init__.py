"""How the curator writes: what their past issues show, and what their edits teach."""
