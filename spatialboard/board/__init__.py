"""The leaderboard: pandas tables, and a Gradio module per tab."""
