"""The outside world behind the ports. Each adapter translates foreign errors at its edge."""
