"""The app with no server: the same Python, run by Pyodide in the browser."""
