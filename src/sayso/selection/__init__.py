"""What is worth a person's time: rows to label, and candidates for new intents."""
