"""Pure renderings of a stored run."""
