"""Game files and backups: JSON in and out, with its errors."""
