"""Says a table again as labelled lines, so that one reader serves for both."""
