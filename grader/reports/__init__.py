"""Results for people and platforms: tables, gradebooks, feedback files and the class at a glance."""
