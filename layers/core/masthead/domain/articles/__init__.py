"""Articles: their addresses, their text as numbered sentences, which are copies, and the curator’s marks."""
