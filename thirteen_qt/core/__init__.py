"""Cards and decks, rules, scoring, and a hand that is being set or entered. Nothing here does I/O or knows Qt."""
