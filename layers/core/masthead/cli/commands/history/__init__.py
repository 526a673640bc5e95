"""Earlier issues: memory, health and backtests."""
