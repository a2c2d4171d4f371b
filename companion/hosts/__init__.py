"""What carries taps in and screens out. Nothing outside this package knows which host runs it."""
