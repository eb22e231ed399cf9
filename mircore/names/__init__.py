"""What a typed name or identifier means."""
