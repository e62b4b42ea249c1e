"""The card designer: galleries, a live preview, and what can be done with a mix."""
