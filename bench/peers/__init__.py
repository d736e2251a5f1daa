"""The servers that Tabletale is compared with, and tables at them."""
