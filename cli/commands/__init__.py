"""The commands, a module for each thing that an officer does."""
