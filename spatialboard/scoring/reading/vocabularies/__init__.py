"""The vocabulary of each task, and the spellings that several share."""
