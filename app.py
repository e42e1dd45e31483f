"""The Streamlit entry point: `streamlit run app.py`."""

import streamlit as st

from ginlens.hosts.computer.host import app_options, show

app = st.App(show, **app_options())
