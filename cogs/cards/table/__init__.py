"""A table's rules, its log and its votes."""
