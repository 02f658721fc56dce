"""The leaderboard as a Hugging Face Space."""

import os

from spatialboard.board.app import serve

RESULTS_REPO = "ORG/NAME"  # filled in by `spatialboard deploy`

if __name__ == "__main__":
    host = os.environ.get("GRADIO_SERVER_NAME", "127.0.0.1")
    serve(RESULTS_REPO, host, int(os.environ.get("GRADIO_SERVER_PORT", "7860")))
