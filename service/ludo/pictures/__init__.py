"""A game as a picture. There is one drawing, in SVG, and a PNG is rendered from it."""
