"""Ways to change one thing in a text, one module for each kind of thing."""
