"""Looking back over the saved games: lists, statistics, and results to take away."""
