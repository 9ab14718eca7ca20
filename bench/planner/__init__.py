"""The planner, against every forced split."""
