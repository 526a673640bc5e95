"""The newsletter services that take drafts: one file each, listed in `wiring.delivery`."""
