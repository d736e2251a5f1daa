"""Checks of skill, the questions that they raise, and what is attempted with them."""
