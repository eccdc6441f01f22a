"""From bytes, or a frame, to rows and back. Nothing here knows what an item is."""
