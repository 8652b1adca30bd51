<?xml version="1.0" encoding="UTF-8"?>
<link:linkbase xmlns:link="http://www.xbrl.org/2003/linkbase" xmlns:xlink="http://www.w3.org/1999/xlink" xmlns:gen="http://xbrl.org/2008/generic" xmlns:label="http://xbrl.org/2008/label">
  <gen:link xlink:type="extended" xlink:role="http://www.xbrl.org/2003/role/link">
    <link:loc xlink:type="locator" xlink:label="r0009" xlink:href="c_47.00-rend.xml#r0009"/>
    <label:label xlink:type="resource" xlink:label="r0009_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0009</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0009" xlink:to="r0009_label"/>
    <link:loc xlink:type="locator" xlink:label="r0300" xlink:href="c_47.00-rend.xml#r0300"/>
    <label:label xlink:type="resource" xlink:label="r0300_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0300</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0300" xlink:to="r0300_label"/>
    <link:loc xlink:type="locator" xlink:label="r0309" xlink:href="c_47.00-rend.xml#r0309"/>
    <label:label xlink:type="resource" xlink:label="r0309_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0309</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0309" xlink:to="r0309_label"/>
    <link:loc xlink:type="locator" xlink:label="r0320" xlink:href="c_47.00-rend.xml#r0320"/>
    <label:label xlink:type="resource" xlink:label="r0320_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0320</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0320" xlink:to="r0320_label"/>
    <link:loc xlink:type="locator" xlink:label="r0329" xlink:href="c_47.00-rend.xml#r0329"/>
    <label:label xlink:type="resource" xlink:label="r0329_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0329</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0329" xlink:to="r0329_label"/>
    <link:loc xlink:type="locator" xlink:label="r0340" xlink:href="c_47.00-rend.xml#r0340"/>
    <label:label xlink:type="resource" xlink:label="r0340_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0340</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="r0340" xlink:to="r0340_label"/>
    <link:loc xlink:type="locator" xlink:label="c0010" xlink:href="c_47.00-rend.xml#c0010"/>
    <label:label xlink:type="resource" xlink:label="c0010_label" xlink:role="http://www.eurofiling.info/xbrl/role/rc-code" xml:lang="en">0010</label:label>
    <gen:arc xlink:type="arc" xlink:arcrole="http://xbrl.org/arcrole/2008/element-label" xlink:from="c0010" xlink:to="c0010_label"/>
  </gen:link>
</link:linkbase>
