"""The Streamlit app. Its public parts are `playground.tables` and the command line."""

__all__: list[str] = []
