"""What every layer, the front ends too, may speak of."""
