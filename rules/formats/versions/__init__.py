"""The versions of the stored format, and the chain of steps that upgrades a document to the present one."""
