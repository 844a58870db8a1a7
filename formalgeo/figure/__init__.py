"""What a figure says before any theorem: incidence, order, sides, polygons and regions."""
