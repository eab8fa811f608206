"""The settings that Jupyter gets wherever the kit starts it. A check speaks of line numbers."""

from pathlib import Path

CONFIG_FOLDER = Path(__file__).with_name("jupyter")
OVERRIDES = CONFIG_FOLDER / "labconfig" / "default_setting_overrides.json"
