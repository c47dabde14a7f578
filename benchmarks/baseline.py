"""The usual way to build such a page: a slider and three Plotly charts. It does no training."""

import numpy as np
import plotly.graph_objects as go
import streamlit as st

st.set_page_config(layout="wide")
angle = st.slider("Angle", 0, 360, 45)
w = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
x = np.random.RandomState(0).normal(size=(200, 2))
axis = np.linspace(-3, 3, 60)
grid = np.stack(np.meshgrid(axis, axis), axis=-1)

panels = [
    [go.Heatmap(x=axis, y=axis, z=grid @ w), go.Scatter(x=x[:, 0], y=x[:, 1], mode="markers")],
    [go.Contour(x=axis, y=axis, z=((grid - w) ** 2).sum(axis=-1))],
    [go.Scatter(x=axis, y=np.logaddexp(0, -axis * w[0]))],
]
for index, (column, traces) in enumerate(zip(st.columns(3), panels, strict=True)):
    column.plotly_chart(go.Figure(traces, {"title": {"text": str(angle)}}), key=f"chart{index}")
