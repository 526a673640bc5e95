"""A module for each part of the desk: its pages, and the changes that they post."""
