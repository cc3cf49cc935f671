"""What students get wrong, each as the same problem solved another way."""
