"""Why a key is right, in words: worked steps, and the reasons in feedback."""
