//! Instructions, descriptors, routes and the loadable image.
