"""A bot: a folder of examples and settings, a store, and the work that improves its model."""

from sayso.bot.access import Access
from sayso.bot.bot import Bot
from sayso.bot.budget.status import Budget, MeasuredError
from sayso.bot.clusters import Cluster, ClusteredTurn, Clusters
from sayso.bot.conversation.settings import Conversing, Prompts
from sayso.bot.conversation.steps import BotTurn
from sayso.bot.feedback import Receipt
from sayso.bot.intents import Intents, IntentSummary
from sayso.bot.jobs import Job
from sayso.bot.labels import Label, LabelReceipt
from sayso.bot.live import LiveVersion
from sayso.bot.monitor import Rate, Trend
from sayso.bot.overview import History, Overview
from sayso.bot.phone_settings import PHONE_PATH, Phone, Route, is_number, to_destination
from sayso.bot.queue import Queue, QueuedTurn, Turn
from sayso.bot.settings import BotSettings, Budgeting, Privacy, Retraining, Speech, Storage
from sayso.bot.store.turns import LONGEST_NAME, new_id
from sayso.bot.store.versions import Status
from sayso.bot.supervisor import Supervisor
from sayso.bot.traffic import Answer, PendingTurn, Traffic
from sayso.bot.versions import ChangedTurn, HarmedIntent, NamedTurn, Version, Versions

__all__ = [
    "LONGEST_NAME",
    "PHONE_PATH",
    "Access",
    "Answer",
    "Bot",
    "BotSettings",
    "BotTurn",
    "Budget",
    "Budgeting",
    "ChangedTurn",
    "Cluster",
    "ClusteredTurn",
    "Clusters",
    "Conversing",
    "HarmedIntent",
    "History",
    "IntentSummary",
    "Intents",
    "Job",
    "Label",
    "LabelReceipt",
    "LiveVersion",
    "MeasuredError",
    "NamedTurn",
    "Overview",
    "PendingTurn",
    "Phone",
    "Privacy",
    "Prompts",
    "Queue",
    "QueuedTurn",
    "Rate",
    "Receipt",
    "Retraining",
    "Route",
    "Speech",
    "Status",
    "Storage",
    "Supervisor",
    "Traffic",
    "Trend",
    "Turn",
    "Version",
    "Versions",
    "is_number",
    "new_id",
    "to_destination",
]
