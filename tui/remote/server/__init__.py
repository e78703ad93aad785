"""The host's side: who may enter, each guest's process, the engines and the shared games."""
