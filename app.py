"""The Streamlit entry point: `streamlit run app.py`."""

import streamlit as st

from ginlens.page.host import keep_offline, show

keep_offline()
app = st.App(show)
