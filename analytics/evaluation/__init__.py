"""How well the methods rank, measured so that it cannot flatter them."""
