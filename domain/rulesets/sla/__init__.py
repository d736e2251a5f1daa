"""SLA: five races, point-buy, 3d6 under a target number, hit locations and fear."""
