"""Hosts a table for phones and other computers, or joins one."""
