"""Serves the phone's page, its words and the host's art."""
