"""Find and check proofs of loss. The solver may suggest one, and only the checker can pass it."""
