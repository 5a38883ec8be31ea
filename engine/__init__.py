"""The engine holds the cards, dealers, rules and file formats. Its one dependency is chardet."""
