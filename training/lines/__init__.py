"""Generators and recipes for the line reader, which reads digits and text."""
