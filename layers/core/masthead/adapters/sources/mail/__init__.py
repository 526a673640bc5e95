"""Newsletters that come by mail. No link in one is ever followed, since one of them unsubscribes."""
