"""The feed is the folder of public files that a site serves."""
