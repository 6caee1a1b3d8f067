"""Charts for games in which each player folds or goes all-in before the flop."""
