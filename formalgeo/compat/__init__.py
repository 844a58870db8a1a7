"""The interface of PyPI's formalgeo 0.0.6, over our engine. docs/compatibility.md lists the differences."""
