"""Plugins made up for a test."""


def plugin_distribution(module):
    """The files that an installer leaves for a plugin called `other`, whose one module has this text."""
    return {
        "other_plugin.py": module,
        "other-1.dist-info/METADATA": "Metadata-Version: 2.1\nName: other\nVersion: 1\n",
        "other-1.dist-info/entry_points.txt": "[skill_lint.plugins]\nother = other_plugin:plugin\n",
    }
