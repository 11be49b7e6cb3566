# Part of the core library, so that it can be called with arrays and no image library.
target_sources(dartfield PRIVATE ink.cpp ink_grid.cpp pen_order.cpp relaxation.cpp stipple.cpp)
