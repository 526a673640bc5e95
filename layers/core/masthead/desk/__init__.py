"""The desk: the curator's week in a browser, on a laptop or in the stack. It calls the steps and holds no rule."""
