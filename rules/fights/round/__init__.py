"""One combat round. `resolution.resolve` is the way in, and each step has a module of its own."""
