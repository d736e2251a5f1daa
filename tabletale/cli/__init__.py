"""The `tabletale` command. Each module here is a few commands; `main` lists them."""
