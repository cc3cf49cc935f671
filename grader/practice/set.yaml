title: Practice
problems: [minimax, alphabeta, deep_cuts, chance, players, threshold, mcts, routes, heuristics]
feedback: full
