"""The page of theme packs and plugins, and adding to them."""
