"""Recording, finding and correcting games."""
