"""Makes a deck of card images that come with no manifest: loose files, or one sheet."""
