<?xml version="1.0" encoding="UTF-8"?>
<!-- A sample for the tests. -->
<TextureAtlas imagePath="hero.png">
  <SubTexture name="run &amp; hop0010" x="10" y="2" width="10" height="6" rotated="True" frameX="-3" frameY="-1" frameWidth="16" frameHeight="20"/>
  <SubTexture name="run &amp; hop0009" x="9" y="0" width="8" height="8" pivotX="4" pivotY="5"/>
  <SubTexture name='run &amp; hop0011' x="11" y="0" width="0" height="0" frameX="107374182" frameWidth="16" frameHeight="20"/>
  <SubTexture name="run.png" x="1" y="0" width="8" height="8"/>
  <SubTexture name="run.png" x="15.5" y="-0" width="17.5" height="8" frameX="-2" frameWidth="40"/>
</TextureAtlas>
