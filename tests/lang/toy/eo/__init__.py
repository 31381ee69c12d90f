"""Just enough Esperanto to show that a language is one folder."""

NAME = "Esperanto"
