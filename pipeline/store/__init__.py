"""These modules read and write files safely, and know nothing of what the files hold."""
