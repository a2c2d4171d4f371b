"""The screens of Jungle Race."""
