"""Generators of the files in man/ and completions/."""
