"""The AWS services that a stack is made of."""
