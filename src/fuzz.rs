//! What the fuzz targets need. It is built only with the `fuzz` feature, and is no interface.
