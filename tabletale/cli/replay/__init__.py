"""`tabletale replay` and `tabletale trace`: printed, or on a screen of their own."""
