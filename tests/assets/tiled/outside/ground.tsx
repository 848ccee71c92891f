<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="ground" tilewidth="16" tileheight="16" spacing="1" margin="2" tilecount="6" columns="3">
 <image source="ground.png" width="54" height="37"/>
 <tile id="0" type="wall">
  <properties>
   <property name="hardness" type="int" value="3"/>
   <property name="solid" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="2" type="slope">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,0 16.25,-16"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="ledge">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="4">
  <animation>
   <frame tileid="4" duration="100"/>
   <frame tileid="1" duration="300"/>
  </animation>
 </tile>
 <tile id="5" type="door"/>
</tileset>
