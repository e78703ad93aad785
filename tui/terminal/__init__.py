"""All that touches the real terminal, or a private part of Textual."""
