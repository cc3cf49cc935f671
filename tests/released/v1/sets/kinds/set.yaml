title: Other kinds of problem
