"""Outputs files and entries: the checker, the store and the runner."""
