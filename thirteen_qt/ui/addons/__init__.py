"""Theme packs and Python plugins, as the window manages them."""
