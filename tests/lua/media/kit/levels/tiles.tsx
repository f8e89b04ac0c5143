<?xml version="1.0" encoding="UTF-8"?>
<tileset name="tiles" tilewidth="8" tileheight="8" tilecount="4" columns="4">
 <image source="tiles.png" width="32" height="8"/>
 <tile id="0" type="Wall">
  <properties>
   <property name="solid" type="bool" value="true"/>
  </properties>
  <objectgroup>
   <object id="1" x="0" y="2" width="8" height="6"/>
  </objectgroup>
 </tile>
 <tile id="1" type="Coin">
  <properties>
   <property name="cost" type="int" value="5"/>
   <property name="worth" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="3">
  <animation>
   <frame tileid="3" duration="100"/>
   <frame tileid="2" duration="300"/>
  </animation>
 </tile>
</tileset>
