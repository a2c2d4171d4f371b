"""Going: the board overrules by itself."""
