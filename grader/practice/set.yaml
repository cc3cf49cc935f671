title: Practice
problems: [minimax, alphabeta, deep_cuts, chance, players, threshold, mcts]
feedback: full
