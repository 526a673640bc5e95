"""Delivery: an approved issue as a draft in a newsletter service."""
