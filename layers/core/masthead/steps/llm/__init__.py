"""Language models: which does which job, how they are asked, and what that costs."""
