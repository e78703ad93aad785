"""Hosting over SSH. The server runs one app for each guest, and owns the engines and the shared games."""
