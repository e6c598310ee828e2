"""What any front end shows, as plain data: views, offers, questions and narration."""
