"""`/table`, the bookkeeping and `/privacy`."""
