"""The tabs of /geometry: one module each, with a `view(scene)`."""
