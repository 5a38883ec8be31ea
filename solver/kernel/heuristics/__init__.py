"""These searches may miss a win. No verdict rests on them."""
