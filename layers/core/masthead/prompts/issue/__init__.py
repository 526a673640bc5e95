"""The issue: its plan, its pieces and its review."""
