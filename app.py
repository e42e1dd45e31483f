"""The Streamlit entry point: `streamlit run app.py`."""

import streamlit as st

from ginlens.serving.host import app_options, show

app = st.App(show, **app_options())
