# every easing curve, as an SVG picture
kineo_add_example(easing-plot SOURCES main.cpp LIBRARIES kineo::kineo)
