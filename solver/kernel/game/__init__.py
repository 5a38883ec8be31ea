"""These modules hold positions and moves as the compiled searches see them."""
