"""Game days and game sessions. They move only when a GM moves them."""

from rules.errors import within
from rules.model.campaign import Campaign

DAYS_LIMIT = 3650


def start_session(campaign: Campaign, days: int) -> None:
    campaign.day += within(days, 0, DAYS_LIMIT, "The days that have passed", "/session start days:7")
    campaign.session += 1
