"""The base of every table in `skyhouse.toml`."""

from pydantic import BaseModel, ConfigDict


class Section(BaseModel):
    """Frozen, and strict about names, so that a misspelt setting is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
