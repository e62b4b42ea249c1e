"""Theme packs: their manifests, and the catalogue of the parts they bring."""
