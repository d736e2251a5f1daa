# The treasure types that a monster of each loot level carries.
1: pocket-change
2: purse
3: fat-purse
4: cache
5: strongbox
6: plunder
7: vault
8: treasury
9: A
10: dragon-hoard
