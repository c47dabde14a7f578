"""Tools that drive the real app: shared by the browser tests, the benchmarks and the screenshots."""
