"""The pages of each place of the app."""
