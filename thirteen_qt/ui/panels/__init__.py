"""Panels that open over the table."""
