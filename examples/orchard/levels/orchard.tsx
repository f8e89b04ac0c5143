<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="orchard" tilewidth="16" tileheight="16" tilecount="16" columns="4">
 <image source="../images/tiles.png" width="64" height="64"/>
 <tile id="3">
  <properties>
   <property name="cost" type="float" value="3"/>
  </properties>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="600"/>
   <frame tileid="6" duration="600"/>
  </animation>
 </tile>
</tileset>
