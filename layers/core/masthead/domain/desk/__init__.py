"""The desk: who is signed in, and the slow work that a page has asked for."""
