"""What both games share: names, errors and the replay loop."""
