"""The web server around the screens: starting it, who gets in, and the page they get."""
