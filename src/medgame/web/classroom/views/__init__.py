"""The pages of classes. Private."""
