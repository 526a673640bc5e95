"""Articles: listing the stored ones, and searching them and the issues."""
