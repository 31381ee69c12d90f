"""A bot over HTTP: the API, the page and the phone line."""

from sayso.service.app import create_app, serve

__all__ = ["create_app", "serve"]
