"""Which effects apply to a roll or a derived number, and why. Nothing here changes a record.

Each layer reads only earlier ones: held entries, prepared spells, attributes, Health, circumstances, and the rest.
"""
