"""Printed text in any font."""
