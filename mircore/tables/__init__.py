"""Tables as people save them, and as we print them."""
