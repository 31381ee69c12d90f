"""Rasa 3.6 with its default pipeline. Runs under Rasa's own Python."""

import asyncio
import json
import os
from pathlib import Path

from benchmarks.classifiers.steps import Parser
from benchmarks.job import SEED, Job

FILE = "nlu.tar.gz"


def fit(job: Job, texts: list[str], intents: list[str], model: Path) -> None:
    # Rasa would otherwise restore the components of an earlier training instead of training.
    os.environ["RASA_CACHE_DIRECTORY"] = str(model / "cache")
    import rasa
    from rasa.model_training import train_nlu
    from rasa.shared.utils.io import read_yaml_file, write_yaml

    config = read_yaml_file(
        Path(rasa.__file__).parent / "engine/recipes/config_files/default_config.yml"
    )
    config.update(language=job.language, assistant_id="benchmark")
    del config["policies"]
    diet = next(part for part in config["pipeline"] if part["name"] == "DIETClassifier")
    diet.update(epochs=job.options.diet_epochs, random_seed=SEED)
    write_yaml(config, model / "config.yml")
    # Plain names and JSON, since Rasa gives meaning to "/" in a name and to brackets in YAML.
    names = {intent: f"intent{place}" for place, intent in enumerate(dict.fromkeys(intents))}
    rows = [{"text": t, "intent": names[i]} for t, i in zip(texts, intents, strict=True)]
    (model / "rows.json").write_text(json.dumps({"rasa_nlu_data": {"common_examples": rows}}))
    (model / "names.json").write_text(json.dumps({name: intent for intent, name in names.items()}))
    files = (str(model / name) for name in ("config.yml", "rows.json", ""))
    train_nlu(*files, fixed_model_name=FILE.partition(".")[0])


def load(job: Job, model: Path) -> Parser:
    from rasa.core.agent import Agent
    from rasa.utils.log_utils import configure_structlog

    configure_structlog()  # as its command does; unconfigured, it prints a line for each parse
    agent, loop = Agent.load(model / FILE), asyncio.new_event_loop()
    names = json.loads((model / "names.json").read_bytes())

    async def each(texts: list[str]) -> list[dict]:
        return [await agent.parse_message(text) for text in texts]

    def first_intent(answer: dict) -> str | None:
        ranked = (entry["name"] for entry in answer.get("intent_ranking", ()))
        return next((names[name] for name in ranked if name != "nlu_fallback"), None)

    return Parser(
        lambda texts: loop.run_until_complete(each(texts)),
        lambda answers: list(map(first_intent, answers)),
    )
