<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="mine" tilewidth="16" tileheight="16" tilecount="8" columns="4" objectalignment="bottomleft" tilerendersize="grid" fillmode="preserve-aspect-fit">
 <tileoffset x="0" y="0"/>
 <image source="mine.png" width="64" height="32"/>
 <tile id="1">
  <objectgroup>
   <object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-16 8,-5"/></object>
   <object id="2" type="OneWay" x="1" y="1" width="6" height="4" rotation="10"><ellipse/></object>
  </objectgroup>
 </tile>
 <tile id="2" type="Ice"/>
 <tile id="3" type="Slope">
  <properties><property name="LeftTop" type="int" value="0"/><property name="RightTop" type="int" value="8"/></properties>
 </tile>
 <tile id="4">
  <properties><property name="hot" type="bool" value="true"/></properties>
  <animation><frame tileid="1" duration="100"/></animation>
 </tile>
</tileset>
