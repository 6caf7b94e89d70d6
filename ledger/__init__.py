"""The store, the decisions that append to it, and the readers of people's files."""
