"""The steps that post in the curator's channel, and act on what is said there."""
