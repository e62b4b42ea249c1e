"""Panels that open over the table. Each is imported when it is first opened, so that a launch does not pay for it."""
