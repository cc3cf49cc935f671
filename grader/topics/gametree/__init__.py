"""Game trees: minimax, alpha-beta, chance, several players and Monte Carlo tree search."""
