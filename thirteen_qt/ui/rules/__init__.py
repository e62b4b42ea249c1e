"""House rules: their list, their editor, and how they are put into words."""
