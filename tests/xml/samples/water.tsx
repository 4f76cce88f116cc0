<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="sea" tilewidth="8" tileheight="6" spacing="2" margin="1" columns="9">
 <image source="img/water.png" width="40" height="40"/>
 <tile id="0"><objectgroup id="2"><object id="1" x="0.5" width="3.25"/></objectgroup></tile>
 <tile id="1">
  <animation><frame tileid="6" duration="100"/><frame tileid="1" duration="250"/></animation>
 </tile>
 <tile id="2">
  <animation><frame tileid="2" duration="50"/><frame tileid="3"/><frame tileid="0" duration="50"/></animation>
 </tile>
</tileset>
