"""One folder for each subject. Nothing outside imports them: `problems/topic.py` lists them."""
