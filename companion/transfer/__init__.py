"""Games in and out: import, export and sharing."""
