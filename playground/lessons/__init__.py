"""The lessons as data (`course/`), and the screens that show them and a person's own sequence."""
