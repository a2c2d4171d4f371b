"""Building the static site. Nothing in this folder runs in the browser."""
