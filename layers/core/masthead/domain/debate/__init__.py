"""The debate: threads, then quick takes, disputes and the thesis."""
