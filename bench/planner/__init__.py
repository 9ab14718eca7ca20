"""The planner, against every forced split, and its predictions against the clock."""
