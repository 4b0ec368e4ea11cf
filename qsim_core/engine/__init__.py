"""The transaction machine that runs every kind of model. See docs/architecture.md."""
