"""Finds plugins and runs their bots."""
