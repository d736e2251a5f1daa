"""Materials with hidden attributes: gathering, researching and combining them."""
