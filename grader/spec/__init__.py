"""YAML to validated problems and sets, with line numbers; schemas."""
