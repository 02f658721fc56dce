"""A module for each tab, beside a template of the same name.

`controls()` makes the tab's Gradio controls, each under the name of the choice that it sets.
`show(standings, view)` picks those choices and gives the template its values.
"""
