"""Reading answers, metrics, trace analysis and statistics: what all tasks share."""
