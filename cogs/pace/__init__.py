"""Playing by post: deadlines, reminders and absences."""
