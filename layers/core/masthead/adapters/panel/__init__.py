"""The panel: its members, its settings and what makes one sound."""
