"""Articles: their addresses, their text as numbered sentences, and which are copies of one story."""
