"""What the machine itself can do: copying, the link to a GPU, and arithmetic."""
