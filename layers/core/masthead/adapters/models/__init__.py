"""Model providers, one behind the Model port each."""
