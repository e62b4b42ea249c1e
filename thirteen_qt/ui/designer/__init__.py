"""The card designer: galleries of parts, a live preview, and what can be done with the chosen cards."""
