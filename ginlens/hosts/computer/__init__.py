"""Gets the page to a browser: Streamlit, the live socket, and the link to a phone."""
