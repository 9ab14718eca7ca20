"""Whole runs, from a file to a pipe or a file, against ffmpeg and libvips."""
