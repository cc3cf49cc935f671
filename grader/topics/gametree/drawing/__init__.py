"""Pictures of trees. An outline says what may be shown, a plan where it goes, and markings what is written on it."""
