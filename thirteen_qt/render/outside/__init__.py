"""Art from outside is drawn in a process of its own, where it can neither crash the game nor hold it up."""
