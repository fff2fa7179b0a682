"""Reading questions about chances."""
