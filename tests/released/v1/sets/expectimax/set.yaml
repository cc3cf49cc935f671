seed: a made-up secret
