"""The messages that Masthead posts in Slack."""
