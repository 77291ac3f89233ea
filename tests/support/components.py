"""Reading a message's components as a person would."""

import re

from bot.demo.strictness import COMMAND_MENTION


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Shown:
    components: list

    @property
    def markdown(self):
        """The text exactly as it was sent."""
        return "\n".join(c["content"] for c in walk(self.components) if "content" in c)

    @property
    def text(self):
        """The Markdown, with each clickable command as the name that it shows."""
        return COMMAND_MENTION.sub(r"/\1", self.markdown)

    @property
    def commands(self):
        """The names of the clickable commands."""
        return [name for name, _ in COMMAND_MENTION.findall(self.markdown)]

    @property
    def words(self):
        """The text without its Markdown."""
        return re.sub(r"\\(.)|\*\*|~~|`|^-# |^#+ |\u200b", lambda m: m[1] or "", self.text, flags=re.MULTILINE)

    @property
    def buttons(self):
        return [c["label"] for c in walk(self.components) if c["type"] == 2]

    @property
    def options(self):
        return [option["label"] for c in walk(self.components) for option in c.get("options", ())]

    def button(self, label):
        found = [c["custom_id"] for c in walk(self.components) if c["type"] == 2 and c["label"].startswith(label)]
        assert found, f"no {label} among {self.buttons} on {self.text}"
        return found[0]

    def option(self, label):
        menus = [c for c in walk(self.components) if "options" in c]
        found = [(c["custom_id"], o["value"]) for c in menus for o in c["options"] if label in o["label"]]
        assert found, f"no {label} among {self.options}"
        return found[0]
