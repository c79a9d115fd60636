"""Chart sets, and results turned into tables, heatmaps, books and the viewer."""
