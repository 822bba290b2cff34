"""A model scores games against rubrics, blind to who made them. Private."""
