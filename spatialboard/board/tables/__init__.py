"""The board's figures as pandas tables. Nothing here knows of Gradio or HTML."""
