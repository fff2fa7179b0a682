"""Reading an adventure: Markdown with steps in it, or plain numbered paragraphs."""
