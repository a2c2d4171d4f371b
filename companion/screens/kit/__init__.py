"""What every screen is made of: markup, buttons, and the tap loop."""
