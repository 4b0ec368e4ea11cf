"""Times the engine beside its peers. See docs/benchmarks.md."""
