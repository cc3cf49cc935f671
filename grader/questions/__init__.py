"""Problems, claims, and one file per `ask`."""
