"""Read and write boards and lists of deals, ours and other programs'."""
