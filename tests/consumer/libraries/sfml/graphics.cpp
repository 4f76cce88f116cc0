int standInGraphics() {
    return 0;
}
