"""Theme packs as data: manifests, parts and the catalogue."""
