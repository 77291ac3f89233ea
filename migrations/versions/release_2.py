"""Store each campaign that was emptied or imported under its era's key, and list that era in its server's directory.

The documents themselves are upgraded afterwards, by the steps in `rules/formats`.
"""

import json

import sqlalchemy as sa
from alembic import op

revision = "release_2"
down_revision = "release_1"


def upgrade() -> None:
    connection = op.get_bind()
    for campaign, body in connection.execute(sa.text("SELECT campaign, body FROM records WHERE kind = 'seats'")).all():
        if era := json.loads(body)["era"]:
            _move_to_era(connection, campaign, era)


def _move_to_era(connection: sa.Connection, campaign: str, era: int) -> None:
    for table in ("records", "journal", "undo", "trackers"):
        move = sa.text(f"UPDATE {table} SET campaign = :new WHERE campaign = :old")
        connection.execute(move, {"old": campaign, "new": f"{campaign}~{era}"})
    server, _, number = campaign.removeprefix("s").partition("-")
    row = {"id": int(server)}
    body = connection.scalar(sa.text("SELECT body FROM servers WHERE id = :id"), row)
    directory = json.loads(body or json.dumps({"server": int(server), "campaigns": {"0": {"name": "Main"}}}))
    directory["campaigns"].get(number or "0", {}).update(era=era, last_era=era)
    connection.execute(sa.text("DELETE FROM servers WHERE id = :id"), row)
    connection.execute(sa.text("INSERT INTO servers VALUES (:id, :body)"), row | {"body": json.dumps(directory)})
