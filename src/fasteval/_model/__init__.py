"""What the questions are asked about: variants, cards, spots, chips, and rows of them."""
