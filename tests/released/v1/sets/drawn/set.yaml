title: A tree each
seed: a made-up secret
