"""Money and items, who holds them, and wearing and using them."""
