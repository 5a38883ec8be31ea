"""Reading and writing boards and lists of deals, ours and other programs'."""
