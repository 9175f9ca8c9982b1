"""Generators and recipes for letter tiles."""
