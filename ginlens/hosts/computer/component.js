// Streamlit runs a component's script from a blob, which cannot import by a relative path.
const modules = import(`${location.origin}/page/scripts/streamlit.js`);

export default function (component) {
  modules.then(({ mount }) => mount(component));
}
