"""The question that turns a curator's past issues into a guide to their voice."""
