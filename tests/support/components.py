"""Reading a message's components as a person would."""

import re


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Shown:
    components: list

    @property
    def text(self):
        return "\n".join(c["content"] for c in walk(self.components) if "content" in c)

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
