<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="9">
 <general>
  <mode>real</mode>
  <gametype>Holdem NL £0.50/£1</gametype>
  <tablecurrency>GBP</tablecurrency>
  <currency>EUR</currency>
  <startdate>2024-03-05 20:00:00</startdate>
  <nickname>Ann</nickname>
 </general>
 <game gamecode="1001">
  <general>
   <startdate>2024-03-05 20:15:30</startdate>
   <players>
    <player seat="1" name="Ann" chips="£100" dealer="1" win="£60" bet="£100"/>
    <player name="Bo" seat="3" chips="£40" dealer="0" win="£78" bet="£40"/>
    <player seat="5" name="Cy" chips="£60" dealer="0" win="£0" bet="£1"/>
    <player seat="6" name="Di" chips="£60" dealer="0" win="£0" bet="£0"/>
   </players>
  </general>
  <round no="0">
   <action no="2" player="Cy" type="2" sum="£1"/>
   <action no="1" player="Bo" type="1" sum="£0.50"/>
   <action no="3" player="Di" type="8" sum="£0"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Cy">X X</cards>
   <action no="6" player="Cy" type="0" sum="£0"/>
   <cards type="Pocket" player="Ann">HA HK</cards>
   <action no="4" player="Ann" type="23" sum="£3"/>
   <cards type="Pocket" player="Bo">SQ DQ</cards>
   <action no="5" player="Bo" type="3" sum="£2.50"/>
  </round>
  <round no="2">
   <cards type="Flop" player="">H2 H7 CJ</cards>
   <action no="7" player="Bo" type="5" sum="£4"/>
   <action no="8" player="Ann" type="23" sum="£97"/>
   <action no="9" player="Bo" type="7" sum="£33"/>
  </round>
  <round no="3"><cards type="Turn" player="">S3</cards></round>
  <round no="4"><cards type="River" player="">D4</cards></round>
 </game>
</session>
