"""The bundled ship classes and crews."""
