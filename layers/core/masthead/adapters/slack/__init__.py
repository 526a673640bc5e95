"""Slack: the morning's digest, and what the curator says and does in the channel."""
