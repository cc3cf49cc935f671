"""The public functions, which `grader` itself exports."""
