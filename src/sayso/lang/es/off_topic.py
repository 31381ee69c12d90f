"""Model-written sentences, one to a line in off_topic.txt."""

from importlib.resources import files

from sayso.lang.off_topic import OffTopic

TABLE = OffTopic(files(__package__).joinpath("off_topic.txt").read_text("utf-8").splitlines())
