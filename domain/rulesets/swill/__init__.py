"""Swill: three skills, a d100, and even odds between equals."""
