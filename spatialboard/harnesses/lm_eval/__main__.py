"""Print the folder to give to lm-eval's `--include_path`."""

from pathlib import Path

print(Path(__file__).parent)
