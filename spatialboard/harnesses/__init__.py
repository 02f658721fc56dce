"""Our prompts and our scorer, as tasks for Inspect and lm-eval."""
